import { kindOfColumn } from "./cell";
import { withoutFooter } from "./body";
import { DataError, quote } from "./error";
import { type Grid, isFilled, type Row } from "./grid";
import { findHeader, holdsNumber, isComment } from "./header";
import { checkCount } from "./limits";
import type { ColumnInfo } from "./types";

/** Where a table lies in a grid, and what its columns hold. */
export interface Layout {
  /** The header's row number, or 0. */
  headerRow: number;
  /** How many cells a row has, not counting empty ones at its end. */
  width: number;
  /** Unnamed, empty columns are left out. */
  columns: (ColumnInfo & { position: number })[];
  /** The first data rows. */
  sample: Row[];
  notes: string[];
}

/** The names that R, readr, pandas and Arrow give a row index when they read or write one. */
const INDEX_NAME = /^(Unnamed: 0|\.\.\.1|__index_level_\d+__|_row)$/;

/** Lays out a table from a grid's first filled rows, given the names that the caller expects. */
export function findLayout(grid: Grid, first: Row[], wanted: string[]): Layout {
  if (first.length === 0 && !grid.names?.length)
    throw new DataError("the file is empty; check that it was saved or exported in full");
  const span = Math.max(grid.names?.length ?? 0, ...first.map(({ cells }) => cells.length));
  checkCount("the file", "columns", span);

  const header = grid.names ? undefined : findHeader(first, wanted);
  const headerRow = header?.number ?? 0;
  const names = (grid.names ?? header?.cells ?? []).map((cell) => String(cell).trim().replace(/\s+/g, " "));
  const below = grid.names ? first : first.filter((row) => row.number > headerRow && !isComment(row));
  const sample = grid.names ? below : withoutFooter(below, names.length);
  if (sample.length === 0) throw noRows();

  const columns: Layout["columns"] = [];
  // In text, a cell beyond the header is a fault of its row, not a column.
  const reach = header && grid.delimiter !== undefined ? names.length : span;
  for (let position = 0; position < reach; position++) {
    const cells = sample.map((row) => row.cells[position]);
    const name = names[position] ?? "";
    const needed = grid.delimiter === undefined || position === 0 ? 1 : sample.length / 2;
    if (name === "" && !grid.names && cells.filter(isFilled).length < needed) continue;
    const leads = columns.length === 0 && name === "" && names.some(isFilled);
    columns.push({
      name: name || `V${position + 1}`,
      kind: kindOfColumn(cells),
      rowIndex: (leads && names.length > 1) || INDEX_NAME.test(name),
      position,
    });
  }

  const notes: string[] = [];
  if (first.some((row) => row.number < headerRow && !isComment(row))) {
    notes.push(`row ${headerRow} was read as the header, and the rows above it as a title`);
  } else if (header && names.length === 1 && holdsNumber(names[0])) {
    notes.push(`${quote(names[0])} in row ${headerRow} was read as the column's name, not a value`);
  } else if (!header && !grid.names && columns.length > 1) {
    notes.push("no header was found, so the first row was read as data and the columns named V1, V2, …");
  }
  return { headerRow, width: (columns.at(-1)?.position ?? 0) + 1, columns, sample, notes };
}

export function noRows(): DataError {
  return new DataError("the file has no rows of data; check that it was saved or exported in full");
}
