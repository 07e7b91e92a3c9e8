import { openTable, type ColumnRequest, type ReadOptions } from "@dsba/data";
import type { ColumnUse, Value } from "@dsba/regression";
import { bytesOf, inFile } from "./source";

const TYPES = { value: "auto", label: "text", bound: "bound" } as const;

export interface Variables {
  readonly columns: Record<string, ArrayLike<Value>>;
  /** Each row's number in the file. */
  readonly rowNumbers: Uint32Array;
  /** What reading left out or interpreted. */
  readonly notes: readonly string[];
}

/** Reads a regression's columns whole, under the names that its formula uses. An optional one may be absent. */
export async function readVariables(
  path: string,
  wanted: readonly (ColumnUse & { optional?: boolean })[],
  options: ReadOptions,
): Promise<Variables> {
  try {
    const table = await openTable(bytesOf(path), options);
    const present = new Set(table.columns.map(({ name }) => name.toLowerCase()));
    const read = wanted.filter(({ name, optional }) => !optional || present.has(name.toLowerCase()));
    // With nothing else to read, one column still counts the rows.
    const uses = read.length > 0 ? read : [{ name: table.columns[0].name, use: "label" } as const];
    const requests: Record<string, ColumnRequest> = Object.fromEntries(
      uses.map(({ name, use }, j) => [j, { name, type: TYPES[use] }]),
    );
    const batch = await table.read(requests);
    const columns = uses.map(({ name }, j) => {
      const { kind, values } = batch.columns[j];
      return [
        name,
        kind === "logical"
          ? Array.from(values, (value) => (Number.isNaN(value) ? null : value === 1))
          : values,
      ];
    });
    return { columns: Object.fromEntries(columns), rowNumbers: batch.rows, notes: table.notes };
  } catch (error) {
    throw inFile(path, error);
  }
}
