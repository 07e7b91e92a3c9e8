import { openTable, type Batch, type ColumnRequest } from "@dsba/data";
import type { ObservationColumns } from "@dsba/fit";
import { Stop } from "../failure";
import type { DataFlags } from "../flags/data";
import { bytesOf, inFile } from "./source";

type Role = "values" | "frequency" | "weights" | "lower" | "upper" | "event";

/** Consecutive rows, as the library takes them. */
export type Columns = ObservationColumns & { readonly [Key in Role]?: Float64Array } & {
  readonly rows: Uint32Array;
};

export interface Rows {
  readonly columns: Columns;
  /** Each row's group, with --by. */
  readonly groups?: readonly string[];
}

export interface DataSource {
  /** The name of the values' column, if the file gives one. */
  readonly label: string | undefined;
  /** The rows, which can be read once. */
  readonly batches: AsyncIterable<Rows>;
  /** What reading left out or interpreted, complete once the rows are read. */
  readonly notes: string[];
}

function requestsOf({ column, frequency, weights, lower, upper, event, by }: DataFlags & { by?: string }) {
  if ((lower === undefined) !== (upper === undefined)) {
    throw new Stop("--lower and --upper go together; give both, or use --column with --event");
  }
  const named = <const Type extends ColumnRequest["type"]>(name: string | undefined, type: Type) =>
    name === undefined ? undefined : { name, type };
  return {
    values: lower === undefined ? ({ name: column, type: "number" } as const) : undefined,
    frequency: named(frequency, "number"),
    weights: named(weights, "number"),
    lower: named(lower, "bound"),
    upper: named(upper, "bound"),
    event: named(event, "number"),
    by: named(by, "text"),
  };
}

function rowsOf({ rows, columns: { by, ...numeric } }: Batch<ReturnType<typeof requestsOf>>): Rows {
  const entries = Object.entries(numeric).map(([role, column]) => [role, column?.values]);
  return { columns: { ...Object.fromEntries(entries), rows }, groups: by?.values };
}

/**
 * Opens a data file as a stream of the columns that the flags name. Only its first rows are read here.
 *
 * @param usual The column to read if the flags name none and the file has it.
 */
export async function openData(
  path: string,
  flags: DataFlags & { by?: string },
  usual?: string,
): Promise<DataSource> {
  try {
    const table = await openTable(bytesOf(path), flags);
    const column =
      flags.column ?? table.columns.find(({ name }) => name.toLowerCase() === usual?.toLowerCase())?.name;
    const stream = table.batches(requestsOf({ ...flags, column }));
    const first = await stream.next();
    async function* batches() {
      try {
        if (!first.done) yield rowsOf(first.value);
        for await (const batch of stream) yield rowsOf(batch);
      } catch (error) {
        throw inFile(path, error);
      }
    }
    const name = first.value?.columns.values?.name;
    const unnamed = name === "V1" && table.columns.length === 1;
    return { label: unnamed ? undefined : name, batches: batches(), notes: table.notes };
  } catch (error) {
    throw inFile(path, error);
  }
}

/** The rows as the library's stream of observations. */
export async function* observationsOf({ batches }: DataSource): AsyncGenerator<Columns, void> {
  for await (const { columns } of batches) yield columns;
}
