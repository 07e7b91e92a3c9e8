import type { ReadOptions } from "@dsba/data";
import { countText } from "@dsba/fit";
import type { RegressionPosterior } from "@dsba/regression";
import { Stop, tell } from "../failure";
import { inFile } from "../input/source";
import { readVariables } from "../input/variables";
import { tableOf, type CsvTable } from "../output/csv";
import type { Level, Result } from "../results/result";

export interface RegressionFlags extends ReadOptions, Level {
  readonly newdata?: string;
  readonly effects?: boolean;
  readonly coefficients?: boolean;
}

const PREDICTION = ["row", "estimate", "lower", "upper", "predictiveLower", "predictiveUpper"] as const;

/** One row for each of the file's, numbered from 1. */
async function predictions(
  posterior: RegressionPosterior,
  path: string,
  flags: RegressionFlags,
): Promise<CsvTable> {
  const { columns, rowNumbers, notes } = await readVariables(path, posterior.predictionColumns(), flags);
  let rows;
  try {
    rows = posterior.predict(columns, { level: flags.level, rowNumbers });
  } catch (error) {
    throw inFile(path, error);
  }
  notes.forEach((note) => tell(note));
  const incomplete = rows.filter(({ estimate }) => Number.isNaN(estimate)).length;
  if (incomplete > 0) tell(`${countText(incomplete, "row")} with a missing predictor got no prediction`);
  const records = rows.map(({ newGroup, groupLower = NaN, groupUpper = NaN, ...rest }, i) => ({
    ...rest,
    row: i + 1,
    newGroup: Number(newGroup),
    groupLower,
    groupUpper,
  }));
  const linear = posterior.record.problem.kind === "linear";
  return tableOf(linear ? PREDICTION : [...PREDICTION, "newGroup", "groupLower", "groupUpper"], records);
}

/** The table that only a regression has, if the flags ask for one. `others` counts the other quantities asked for. */
export async function regressionRows(
  { regression }: Result,
  flags: RegressionFlags,
  others: number,
): Promise<CsvTable | undefined> {
  const asked = (["newdata", "effects", "coefficients"] as const).filter((name) => flags[name] !== undefined);
  if (asked.length === 0) return undefined;
  if (!regression)
    throw new Stop(`--${asked[0]} needs a regression; give a file saved by dsba regress --out`);
  if (asked.length + others > 1) throw new Stop(`--${asked[0]} has columns of its own; ask for it alone`);
  const { newdata, level } = flags;
  if (newdata !== undefined) return predictions(regression, newdata, flags);
  return flags.effects
    ? tableOf(["group", "rows", "estimate", "sd", "lower", "upper"], regression.groupEffects({ level }))
    : tableOf(
        ["name", "estimate", "sd", "lower", "upper", "rhat", "essBulk", "essTail"],
        regression.coefficients({ level }),
      );
}
