import { appendFileSync, writeFileSync } from "node:fs";
import { scratchPath } from "./paths";

const ROWS_AT_ONCE = 100_000;

/** Writes columns of numbers, to nine significant digits, as a temporary file, and returns its path. */
export function writeCsv(name: string, columns: Record<string, Float64Array>): string {
  const path = scratchPath(`${name}.csv`);
  const all = Object.values(columns);
  writeFileSync(path, `${Object.keys(columns).join(",")}\n`);
  for (let first = 0; first < all[0].length; first += ROWS_AT_ONCE) {
    const rows = Array.from(all[0].subarray(first, first + ROWS_AT_ONCE), (_, i) =>
      all.map((column) => column[first + i].toPrecision(9)).join(","),
    );
    appendFileSync(path, `${rows.join("\n")}\n`);
  }
  return path;
}
