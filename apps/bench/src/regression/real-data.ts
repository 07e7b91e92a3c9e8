import { readFileSync } from "node:fs";
import { openTable } from "@dsba/data";
import { type Specification, regressionColumns } from "@dsba/regression";
import type { Context } from "../harness/check";
import { dataFile } from "../harness/data";

/** The model of each real data set. */
export const REAL_MODELS = {
  ais: { formula: "bmi ~ lbm + sex" },
  veteran: { formula: "log(time) ~ treatment + cell_type + karnofsky", event: "event" },
  diamonds: { formula: "log(price) ~ log(carat) + cut + color + clarity" },
  epilepsy: { formula: "seizures ~ progabide + log(baseline) + period + (1 | subject)", family: "poisson" },
  toenail: { formula: "severe ~ terbinafine * month + (1 | subject)", family: "binomial" },
} as const satisfies Record<string, Specification>;

export type RealData = keyof typeof REAL_MODELS;

/** The columns that a real data set's model reads. */
export async function readTable(
  context: Context,
  name: RealData,
): Promise<Record<string, Float64Array | string[]>> {
  const table = await openTable(readFileSync(dataFile(context, name)));
  const requests = regressionColumns(REAL_MODELS[name]).map(
    (column) => [column.name, { name: column.name, type: "auto" }] as const,
  );
  const { columns } = await table.read(Object.fromEntries(requests));
  return Object.fromEntries(Object.entries(columns).map(([key, { values }]) => [key, values]));
}
