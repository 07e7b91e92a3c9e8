import { distance } from "fastest-levenshtein";
import { DataError, quote, quoteAll } from "./error";
import type { ColumnInfo } from "./types";

/** A name without its case and padding. */
export function foldName(name: string): string {
  return name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** The position of the column with this name. An exact match settles `x` against `X`. */
export function findColumn(columns: readonly ColumnInfo[], wanted: string): number {
  const matching = (test: (name: string) => boolean) =>
    columns.flatMap(({ name }, position) => (test(name) ? [position] : []));
  const exact = matching((name) => name === wanted.trim());
  const found = exact.length > 0 ? exact : matching((name) => foldName(name) === foldName(wanted));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const positions = found
      .slice(0, 2)
      .map((position) => position + 1)
      .join(" and ");
    throw new DataError(`columns ${positions} are both named ${quote(wanted)}; rename one`);
  }
  const names = columns.map(({ name }) => name);
  const near = nearestName(names, wanted);
  const suggestion = near === undefined ? "the" : `did you mean ${quote(near)}? The`;
  throw new DataError(`there is no column ${quote(wanted)}; ${suggestion} columns are ${quoteAll(names)}`);
}

/** The position of the one numeric column that is not `taken` for another role. */
export function soleNumericColumn(columns: readonly ColumnInfo[], taken: number[]): number {
  const free = columns.filter((column, at) => !column.rowIndex && !taken.includes(at));
  const numeric = free.filter(({ kind }) => kind === "number");
  // A lone column of another kind is read all the same, for an error that names the row at fault.
  const candidates = numeric.length > 0 ? numeric : free;
  if (candidates.length === 1) return columns.indexOf(candidates[0]);
  const list = (some: readonly ColumnInfo[]) => quoteAll(some.map(({ name }) => name));
  throw new DataError(
    numeric.length > 1
      ? `there are several numeric columns (${list(numeric)}); choose one with --column`
      : `no column of numbers is left for the values among ${list(columns)}; check the file, or name one with --column`,
  );
}

function nearestName(names: string[], wanted: string): string | undefined {
  const letters = (name: string) => foldName(name.slice(0, 100)).replace(/[^\p{L}\p{N}]/gu, "");
  const target = letters(wanted);
  let nearest: string | undefined;
  // Two swapped letters are two edits.
  let least = Math.floor((target.length + 2) / 3) + Number(target.length > 2);
  for (const name of names) {
    const candidate = letters(name);
    const overlaps =
      Math.min(candidate.length, target.length) >= 3 &&
      (candidate.includes(target) || target.includes(candidate));
    const edits = Math.min(distance(candidate, target), overlaps ? 1.5 : Infinity);
    if (edits < least) [nearest, least] = [name, edits];
  }
  return nearest;
}
