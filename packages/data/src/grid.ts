/** Text as written, or a number from a format that stores numbers. An empty cell is "". */
export type Cell = string | number;

/** A row's cells and its number in the file. */
export interface Row {
  cells: Cell[];
  number: number;
}

/** How many rows are looked at to find the header, the kinds and the decimal marks. */
export const SAMPLE_ROWS = 1000;

/** How many rows make a block, where the format does not decide. */
const BLOCK_ROWS = 4096;

/** What every format is reduced to: rows of cells, in blocks. */
export interface Grid {
  blocks: AsyncGenerator<Row[], void>;
  /** Present if the format names its columns. Then every row is data: no title, blank or footer. */
  names?: string[];
  /** Present for delimited text; "" if there is one column. */
  delimiter?: string;
  /** Says that later blocks need only these columns. */
  narrow?(columns: number[]): void;
  notes?: string[];
}

/** A value from JSON, xlsx or Parquet as a cell. */
export function toCell(value: unknown): Cell {
  if (typeof value === "number" || typeof value === "string") return value;
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  // As text, a 64-bit identifier keeps every digit, and still reads as a number.
  if (typeof value === "bigint") return String(value);
  if (value instanceof Date) return (value.toJSON() ?? "invalid date").replace("T00:00:00.000Z", "");
  return Array.isArray(value) ? "[…]" : "{…}";
}

export function isFilled(cell: Cell | undefined): cell is Cell {
  return typeof cell === "number" || (cell !== undefined && cell.trim() !== "");
}

/** Blocks of `count` rows that are made on demand. */
export async function* inBlocks(count: number, rowAt: (index: number) => Row): Grid["blocks"] {
  for (let start = 0; start < count; start += BLOCK_ROWS) {
    const block: Row[] = [];
    for (let i = start; i < Math.min(count, start + BLOCK_ROWS); i++) block.push(rowAt(i));
    yield block;
  }
}
