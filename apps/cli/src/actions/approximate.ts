import { countText } from "@dsba/fit";
import {
  approximate as approximateMeasure,
  checkDepth,
  discrete,
  parseLaw,
  type ApproximationOptions,
} from "@dsba/sba-core";
import { Stop, tell } from "../failure";
import type { DataFlags } from "../flags/data";
import { openData, type Columns, type DataSource } from "../input/columns";
import { dataPath } from "../input/source";
import { csv } from "../output/csv";
import { json, print } from "../output/print";

interface ApproximateFlags extends DataFlags {
  readonly distribution?: string;
  readonly depth?: number;
  readonly tolerance?: number;
  readonly order?: "1" | "2";
  readonly json?: boolean;
}

/** A sample is sorted in memory, at about 40 bytes a row. */
const MOST_ROWS = 50_000_000;

function targetOf({ depth, tolerance, order }: ApproximateFlags): ApproximationOptions {
  if (depth !== undefined) return { depth: checkDepth(depth) };
  if (tolerance !== undefined) return { tolerance, order: order === "2" ? 2 : 1 };
  throw new Stop("no depth was given; add --depth N for 2^N atoms, or --tolerance");
}

function weightOf({ frequency, weights, rows }: Columns, i: number): number {
  const factors = [frequency?.[i] ?? 1, weights?.[i] ?? 1];
  if (factors.some((factor) => factor < 0))
    throw new Stop(`row ${rows[i]}: the weight is negative; give 0 or more`);
  return factors[0] * factors[1];
}

async function sampleMeasure({ batches, notes }: DataSource, weighted: boolean) {
  const values: number[] = [];
  const weights: number[] = [];
  let skipped = 0;
  for await (const { columns } of batches) {
    columns.values?.forEach((value, i) => {
      const weight = weighted ? weightOf(columns, i) : 1;
      if (Number.isNaN(value + weight)) return skipped++;
      values.push(value);
      if (weighted) weights.push(weight);
    });
    if (values.length > MOST_ROWS) {
      throw new Stop(
        `the data have over ${countText(MOST_ROWS, "row")}, which need 2 GB; tabulate them, and pass --frequency`,
      );
    }
  }
  if (skipped > 0) notes.push(`${countText(skipped, "row")} skipped as missing.`);
  return discrete(values, weighted ? weights : undefined);
}

export async function approximate(file: string | undefined, flags: ApproximateFlags): Promise<void> {
  const { distribution } = flags;
  if (distribution !== undefined && file !== undefined)
    throw new Stop("both a file and --distribution were given; keep one");
  const target = targetOf(flags);
  const source = distribution ?? (await openData(dataPath(file), flags));
  const weighted = (flags.weights ?? flags.frequency) !== undefined;
  const measure = typeof source === "string" ? parseLaw(source) : await sampleMeasure(source, weighted);
  const approximation = approximateMeasure(measure, target);
  if (typeof source !== "string") source.notes.forEach((note) => tell(note));
  const { atoms, weights } = approximation;
  await print(
    flags.json
      ? [json(approximation, 0)]
      : csv({ columns: ["atom", "weight"], length: atoms.length, row: (i) => [atoms[i], weights[i]] }),
  );
}
