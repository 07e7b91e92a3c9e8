import { readFileSync } from "node:fs";
import {
  type FitOptions,
  type Observations,
  type Posterior,
  compare,
  fit,
  fitGroups,
  loadFit,
  priorDistribution,
  prepare,
  resume,
} from "@dsba/fit";
import { figureSvg, report } from "@dsba/plot";
import { createRandom } from "@dsba/random";
import { approximate } from "@dsba/sba-core";
import { writeCsv } from "../harness/csv";
import { scratchPath } from "../harness/paths";
import { dsba, timed } from "../harness/timing";

export const DRAWS = 500;
export const BUDGET = 10;
const SAMPLING = { seed: 1, threads: 1, chains: 2, draws: DRAWS, budget: BUDGET };

const flagsOf = (options: object) => Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);

function makeBench(size: number) {
  const random = createRandom(1, size);
  const column = (of: (row: number) => number) => new Float64Array(size).map((_, row) => of(row));
  const y = column(() => (random.uniform() < 0.6 ? random.gamma(4) / 4 : random.gamma(40) / 10));
  const leaving = column(() => 8 * random.exponential());
  const columns = {
    y,
    share: y.map((value) => value / (2 + value)),
    rounded: y.map((value) => Math.round(10 * value) / 10),
    piled: y.map((value, row) => (row % 2) * value),
    time: y.map((value, row) => Math.min(value, leaving[row])),
    event: y.map((value, row) => Number(value <= leaving[row])),
    frequency: column(() => 1 + random.integer(2)),
    weights: column(() => random.gamma(4)),
    group: column((row) => row % 2),
  };
  const [file, saved] = [writeCsv(`features-${size}`, columns), scratchPath(`features-${size}.dsba`)];
  dsba("fit", file, "--column", "y", ...flagsOf({ ...SAMPLING, kernel: "normal", out: saved }));
  return { columns, file, saved };
}

type Bench = ReturnType<typeof makeBench>;
type Column = keyof Bench["columns"];

interface Feature {
  readonly name: string;
  library(bench: Bench): unknown;
  command(bench: Bench): (string | number)[];
}

/** A fit of `column`. `roles` names further columns, by the key that the library and the flag share. */
function fitting(
  name: string,
  column: Column,
  model: FitOptions,
  roles: Partial<Record<string, Column>> = {},
): Feature {
  const options = { kernel: "normal", ...model, ...SAMPLING };
  const { depth = 4 } = options;
  const flags = {
    column,
    ...roles,
    ...options,
    depth: typeof depth === "number" ? depth : `${depth.min}:${depth.max}`,
  };
  return {
    name: `Fit: ${name}`,
    async library({ columns }) {
      const named = Object.entries({ values: column, ...roles }).map(([role, source]) => [
        role,
        columns[source],
      ]);
      return (await fit(Object.fromEntries(named) as Observations, options)).summary();
    },
    command: ({ file }) => ["fit", file, ...flagsOf(flags)],
  };
}

/** An answer from the saved fit, with its loading. */
function answer(name: string, command: string, of: (posterior: Posterior) => unknown): Feature {
  const [verb, ...flags] = command.split(" ");
  return {
    name,
    library: ({ saved }) => of(loadFit(readFileSync(saved))),
    command: ({ saved }) => [verb, saved, ...flags],
  };
}

const GRID = Array.from({ length: 100 }, (_, i) => (6 * i) / 99);
const PROBABILITIES = [0.1, 0.5, 0.9];

export const FEATURES: readonly Feature[] = [
  fitting("normal kernel", "y", {}),
  fitting("known mean", "y", { mean: 2.2 }),
  fitting("gamma kernel", "y", { kernel: "gamma" }),
  fitting("beta kernel", "share", { kernel: "beta" }),
  fitting("location variant", "y", { variant: "location" }),
  fitting("general variant", "y", { variant: "general" }),
  fitting("depth 1:3", "y", { depth: { min: 1, max: 3 } }),
  fitting("rounded values", "rounded", {}),
  fitting("a point mass", "piled", { kernel: "gamma" }),
  fitting("frequencies", "rounded", {}, { frequency: "frequency" }),
  fitting("survey weights", "y", {}, { weights: "weights" }),
  fitting("censoring", "time", { kernel: "gamma" }, { event: "event" }),
  {
    name: "Fit: two groups",
    library({ columns: { y, group } }) {
      const members = (name: string) => y.filter((_, row) => group[row] === Number(name));
      return fitGroups(new Map(["0", "1"].map((name) => [name, members(name)])), SAMPLING);
    },
    command: ({ file }) => ["fit", file, ...flagsOf({ column: "y", by: "group", ...SAMPLING })],
  },
  {
    name: "Resume to twice the draws",
    library: ({ saved }) => resume(readFileSync(saved), { draws: 2 * DRAWS, threads: 1 }),
    command: ({ saved }) => [
      "resume",
      saved,
      ...flagsOf({ draws: 2 * DRAWS, threads: 1, out: `${saved}.longer` }),
    ],
  },
  answer("Summary, with LOO", "summary", (posterior) => posterior.summary()),
  ...(["density", "cdf", "survival", "hazard"] as const).map((curve) =>
    answer(`The ${curve} at 100 points`, `predict --${curve} 0:6:100`, (posterior) => posterior[curve](GRID)),
  ),
  answer("Three quantiles", `predict --quantile ${PROBABILITIES}`, (posterior) =>
    posterior.quantile(PROBABILITIES),
  ),
  answer("Expected shortfall", "predict --shortfall 0.99", (posterior) => posterior.expectedShortfall(0.99)),
  answer("Number of modes", "predict --modes", (posterior) => posterior.modes()),
  answer("The table of draws", "draws", (posterior) => {
    const { length, row } = posterior.drawsTable();
    return Array.from({ length }, (_, index) => row(index));
  }),
  answer("100,000 new values", "sample --size 100000", (posterior) => posterior.sample(1e5)),
  answer("A figure", "plot", (posterior) => figureSvg(posterior)),
  answer("The report", "report", (posterior) => report(posterior)),
  {
    name: "Score as many held-out rows",
    library: ({ saved, columns }) => loadFit(readFileSync(saved)).score(columns.time),
    command: ({ saved, file }) => ["score", saved, file, "--column", "time"],
  },
  {
    name: "Compare two fits",
    library: ({ saved }) => compare([saved, saved].map((path) => loadFit(readFileSync(path)))),
    command: ({ saved }) => ["compare", saved, saved],
  },
  {
    name: "1,000 prior draws",
    library: async ({ columns }) => priorDistribution((await prepare(columns.y)).problem).sd(),
    command: ({ file }) => ["prior", file, "--column", "y"],
  },
  {
    name: "Approximate at depth 8",
    library: ({ columns }) => approximate(columns.y, { depth: 8 }),
    command: ({ file }) => ["approximate", file, "--column", "y", "--depth", 8],
  },
];

const benches = new Map<number, Bench>();

/** CPU seconds through the library and through the command, at each size in turn. */
export async function timeFeature(
  { library, command }: Feature,
  sizes: readonly number[],
): Promise<number[]> {
  const seconds: number[] = [];
  for (const size of sizes) {
    const bench = benches.get(size) ?? makeBench(size);
    benches.set(size, bench);
    seconds.push((await timed(() => library(bench))).cpu, dsba(...command(bench)).cpu);
  }
  return seconds;
}
