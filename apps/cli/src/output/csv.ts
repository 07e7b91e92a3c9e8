import Papa from "papaparse";
import { printable } from "../terminal/printable";

export type Cell = string | number;

/** What a spreadsheet would run as a formula. A signed number is not one. */
const FORMULA = /^\s*(?![+-][\d.]+$)[=+\-@]/;
const CHUNK_LENGTH = 1 << 16;

/** Numbers keep every digit, an undefined one is empty, and text stays text. */
function csvCell(cell: Cell): string {
  if (typeof cell === "string") return Papa.unparse([[printable(cell)]], { escapeFormulae: FORMULA });
  return Number.isNaN(cell) ? "" : String(cell).replace("Infinity", "Inf");
}

/** Lines of comma-separated cells, made as they are needed and joined into chunks. */
export function* csvRows(
  length: number,
  rowAt: (index: number) => readonly Cell[],
  format = csvCell,
): Generator<string> {
  let chunk = "";
  for (let index = 0; index < length; index++) {
    const row = rowAt(index);
    // JSON's writer turns finite numbers into text fastest.
    chunk += `${row.every(Number.isFinite) ? JSON.stringify(row).slice(1, -1) : row.map(format).join(",")}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

export interface CsvTable {
  readonly columns: readonly string[];
  readonly length: number;
  row(index: number): readonly Cell[];
}

/** These fields of each record, as a table. */
export function tableOf<const Key extends string>(
  columns: readonly Key[],
  records: readonly Readonly<Record<Key, Cell>>[],
): CsvTable {
  return { columns, length: records.length, row: (i) => columns.map((column) => records[i][column]) };
}

export function* csv(table: CsvTable): Generator<string> {
  yield* csvRows(1, () => table.columns);
  yield* csvRows(table.length, (index) => table.row(index));
}
