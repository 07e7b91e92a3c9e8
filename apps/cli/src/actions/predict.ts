import { MixtureDistribution, type Estimate } from "@dsba/fit";
import { Stop } from "../failure";
import type { SummaryFlags } from "../flags/run";
import type { SavedFitFlags } from "../flags/saved-fit";
import type { Interval } from "../flags/values";
import { csv, tableOf, type Cell, type CsvTable } from "../output/csv";
import { json, outlet } from "../output/print";
import { openFit } from "../results/fit-file";
import type { Result } from "../results/result";
import { regressionRows, type RegressionFlags } from "./regression-rows";

const CURVES = ["density", "cdf", "survival", "hazard", "quantile"] as const;
const MOMENTS = ["mean", "sd", "skewness"] as const;

type PredictFlags = SavedFitFlags &
  RegressionFlags &
  SummaryFlags & { readonly out?: string; readonly probability?: readonly Interval[] } & {
    readonly [Key in (typeof CURVES)[number] | "shortfall" | "lowerShortfall"]?: readonly number[];
  } & { readonly [Key in (typeof MOMENTS)[number] | "modes" | "piles"]?: boolean };

type Question = readonly [
  quantity: string,
  answer: (distribution: MixtureDistribution) => (Estimate & { at: Cell })[],
];

function questionsOf(flags: PredictFlags): Question[] {
  const { level, probability, shortfall, lowerShortfall } = flags;
  const questions: Question[] = [];
  const ask = (...question: Question) => questions.push(question);
  for (const name of CURVES) {
    const points = flags[name];
    if (points) ask(name, (of) => of[name](points, { level }));
  }
  if (probability) {
    const shown = (ends: Interval) => `(${ends.join(":").replaceAll("Infinity", "inf")}]`;
    ask("probability", (of) =>
      probability.map((ends) => ({ at: shown(ends), ...of.probability(...ends, { level }) })),
    );
  }
  for (const [name, points, tail] of [
    ["shortfall", shortfall, "upper"],
    ["lower-shortfall", lowerShortfall, "lower"],
  ] as const) {
    if (points) ask(name, (of) => points.map((at) => ({ at, ...of.expectedShortfall(at, { level, tail }) })));
  }
  for (const name of MOMENTS) if (flags[name]) ask(name, (of) => [{ at: NaN, ...of[name]({ level }) }]);
  if (flags.modes) {
    ask("modes", (of) =>
      of
        .modes()
        .map(({ modes, probability }) => ({ at: modes, estimate: probability, lower: NaN, upper: NaN })),
    );
  }
  if (flags.piles)
    ask("pile", (of) => of.pointMasses({ level }).map(({ value, ...rest }) => ({ at: value, ...rest })));
  return questions;
}

function distributionRows(result: Result, questions: readonly Question[]): CsvTable {
  if (questions.length === 0) {
    const example = result.regression
      ? "--newdata FILE, --coefficients or --density -3:3:61"
      : "--density 0:10:101, --quantile 0.5 or --sd";
    throw new Stop(`nothing was asked; add a quantity such as ${example}`);
  }
  const distributions = result.distributions();
  const single = distributions instanceof MixtureDistribution;
  const rows = [...(single ? [["", distributions] as const] : distributions)].flatMap(
    ([group, distribution]) =>
      questions.flatMap(([quantity, answer]) =>
        answer(distribution).map((row) => ({ group, quantity, ...row })),
      ),
  );
  const columns = (["group", "quantity", "at", "estimate", "lower", "upper"] as const).filter(
    (column) => (column !== "group" || !single) && (column !== "quantity" || questions.length > 1),
  );
  return tableOf(columns, rows);
}

export async function predict(path: string, flags: PredictFlags): Promise<void> {
  const { result, warn } = await openFit(path, flags);
  const questions = questionsOf(flags);
  const write = outlet(flags.out, [path, flags.newdata]);
  const table =
    (await regressionRows(result, flags, questions.length)) ?? distributionRows(result, questions);
  const record = (_: unknown, i: number) =>
    Object.fromEntries(table.row(i).map((cell, j) => [table.columns[j], cell]));
  await write(flags.json ? [json(Array.from({ length: table.length }, record))] : csv(table));
  warn();
}
