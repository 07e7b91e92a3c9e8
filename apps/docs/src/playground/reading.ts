import { type ColumnInfo, type Table, openTable } from "@dsba/data";
import type { ObservationColumns } from "@dsba/fit";
import type { Values } from "../chart/picture";
import { COLUMNS, READING, type Settings, given } from "./settings";

export interface Data extends Values {
  readonly observations: ObservationColumns;
  /** What reading left out or interpreted. */
  readonly notes: readonly string[];
}

/** Safari's streams are not async iterables. */
async function* chunksOf(file: Blob): AsyncGenerator<Uint8Array, void> {
  const reader = file.stream().getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

const open = (file: Blob, settings: Settings): Promise<Table> =>
  openTable(chunksOf(file), given(settings, READING));

/** A file's columns, from its first rows. */
export async function columnsOf(file: Blob, settings: Settings): Promise<ColumnInfo[]> {
  const table = await open(file, settings);
  await table.close();
  return table.columns;
}

/** Reads the columns that the settings name. */
export async function readData(file: Blob, settings: Settings): Promise<Data> {
  const table = await open(file, settings);
  const names = given(settings, COLUMNS);
  const named = (name?: string) => (name === undefined ? undefined : ({ name, type: "number" } as const));
  const { rows, columns } = await table.read({
    values: { name: names.column, type: "number" },
    weights: named(names.weights),
    frequency: named(names.frequency),
    event: named(names.event),
  });
  const { values, name } = columns.values;
  const [weights, frequency, event] = [
    columns.weights?.values,
    columns.frequency?.values,
    columns.event?.values,
  ];
  return {
    label: name,
    values,
    weightOf: (row) => (weights?.[row] ?? 1) * (frequency?.[row] ?? 1),
    censored: event?.includes(0) ?? false,
    observations: { values, weights, frequency, event, rows },
    notes: table.notes,
  };
}
