import { DataError } from "./error";

const MB = 1e6;

/** Input past one of these is refused. */
export const limits = {
  /** A compressed file may always expand to this many bytes, */
  freeExpansion: 64 * MB,
  /** and beyond them to this many times its own size. */
  expansionRatio: 200,
  /** Bytes held at once: a JSON document, an xlsx or Parquet file, or what it unpacks to. */
  heldBytes: 500 * MB,
  /** Cells held at once: an xlsx sheet, a Parquet row group, or the result of `read`. */
  heldCells: 50_000_000,
  rows: 200_000_000,
  columns: 20_000,
  /** Characters in a line of text. */
  lineLength: 32 * MB,
  /** Characters in a row whose quoted cell spans lines. */
  quotedLength: MB,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MB).toLocaleString("en-US")} MB`;
}

export function checkExpansion(format: string, packed: number, expanded: number): void {
  if (expanded <= Math.max(limits.freeExpansion, limits.expansionRatio * packed)) return;
  throw new DataError(
    `the ${format} expands to at least ${megabytes(expanded)}, past the limit of ` +
      `${limits.expansionRatio} times its size; if it is sound, pass its data as plain CSV`,
  );
}

export function checkHeldBytes(format: string, bytes: number): void {
  if (bytes <= limits.heldBytes) return;
  throw new DataError(
    `the ${format} needs at least ${megabytes(bytes)} of memory, past the limit of ` +
      `${megabytes(limits.heldBytes)}; pass its data as CSV, which is streamed`,
  );
}

export function checkCount(what: string, unit: "heldCells" | "rows" | "columns", count: number) {
  if (count <= limits[unit]) return;
  const [found, limit] = [count, limits[unit]].map((n) => n.toLocaleString("en-US"));
  const size = unit === "heldCells" ? `cells (${megabytes(8 * count)} of memory)` : unit;
  throw new DataError(
    `${what} has at least ${found} ${size}, past the limit of ${limit}; keep only the data you need`,
  );
}
