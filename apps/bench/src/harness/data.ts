import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openTable } from "@dsba/data";
import { type Context, SetupError } from "./check";

/** The path of the real data set `name`. */
export function dataFile({ data }: Context, name: string): string {
  const path = data === undefined ? undefined : join(data, `${name}.csv`);
  if (path !== undefined && existsSync(path)) return path;
  throw new SetupError(
    `${name}.csv was not found; pass --data with a folder that has the files in the README`,
  );
}

/** One numeric column of a real data set. */
export async function readColumn(context: Context, name: string, column: string): Promise<Float64Array> {
  const table = await openTable(readFileSync(dataFile(context, name)));
  return (await table.read({ value: { name: column, type: "number" } })).columns.value.values;
}
