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
  let least = Math.floor(target.length / 3) + 1;
  for (const name of names) {
    const candidate = letters(name);
    const overlaps =
      Math.min(candidate.length, target.length) >= 3 &&
      (candidate.includes(target) || target.includes(candidate));
    const distance = Math.min(editDistance(candidate, target), overlaps ? 1.5 : Infinity);
    if (distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}

/** The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
function editDistance(a: string, b: string): number {
  const table = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (table[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const change = table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        change,
        row[j - 1] + 1,
        table[i - 1][j] + 1,
        swapped ? table[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return table[a.length][b.length];
}
