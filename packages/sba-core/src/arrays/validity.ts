import { supportEnds } from "../support";
import type { Support } from "../support";
import { MAX_DEPTH } from "./depth";

/** The first entry that keeps an array from being valid. Rows and entries count from 1. */
export interface Violation {
  readonly row: number;
  readonly entry: number;
  readonly message: string;
}

/** An array as all its rows, or as its last row alone, which contains the others. */
export type Rows = ArrayLike<number> | readonly ArrayLike<number>[];

function violation(row: number, entry: number, problem: string): Violation {
  return { row, entry, message: `row ${row}, entry ${entry}: ${problem}` };
}

function isNested(rows: Rows): rows is readonly ArrayLike<number>[] {
  return typeof rows[0] === "object" && rows[0] !== null;
}

export function lastRowOf(rows: Rows): ArrayLike<number> {
  return isNested(rows) ? rows[rows.length - 1] : rows;
}

function checkRow(
  row: ArrayLike<number>,
  number: number,
  previous?: ArrayLike<number>,
): Violation | undefined {
  const expected = 2 ** number - 1;
  if (number > MAX_DEPTH + 1) return violation(number, 1, `an array has at most ${MAX_DEPTH + 1} rows`);
  if (row?.length !== expected) {
    return violation(number, 1, `the row has ${row?.length ?? 0} entries; it needs ${expected}`);
  }
  for (let i = 0; i < expected; i++) {
    if (!Number.isFinite(row[i])) return violation(number, i + 1, `${row[i]} is not a finite number`);
    if (previous && i & 1 && row[i] !== previous[i >> 1]) {
      return violation(number, i + 1, `${row[i]} must repeat ${previous[i >> 1]} from the row above`);
    }
  }
  return undefined;
}

/** Each node m on (a, b] has either L = m = R, and stays a point mass below, or a < L < m < R ≤ b. */
function checkOrder(row: ArrayLike<number>, lower: number, upper: number): Violation | undefined {
  const size = row.length + 1;
  const root = row[size / 2 - 1];
  if (root < lower || root > upper)
    return violation(1, 1, `${root} is outside the support ${lower}:${upper}`);
  for (let level = 2, reach = size / 2; reach > 1; level++, reach /= 2) {
    for (let at = reach - 1, entry = 1; at < size; at += 2 * reach, entry += 4) {
      const node = row[at];
      const left = row[at - reach / 2];
      const right = row[at + reach / 2];
      if (left === node && right === node) continue;
      const isFirst = at < reach;
      const a = isFirst ? lower : row[at - reach];
      const b = at + reach < row.length ? row[at + reach] : upper;
      if (node === a || node === b) {
        const [index, value] = left === node ? [entry + 2, right] : [entry, left];
        return violation(level, index, `${value} lies below the point mass at ${node}, so it must equal it`);
      }
      if (!(left < node && (left > a || (isFirst && left === a)))) {
        return violation(
          level,
          entry,
          `${left} must lie in ${isFirst && a > -Infinity ? "[" : "("}${a}, ${node})`,
        );
      }
      if (!(node < right && right <= b))
        return violation(level, entry + 2, `${right} must lie in (${node}, ${b}]`);
    }
  }
  return undefined;
}

/** Why these rows are not the barycenter array of any measure on the support, or undefined if they are. */
export function findViolation(rows: Rows, support?: Support): Violation | undefined {
  const { lower, upper } = supportEnds(support);
  if (isNested(rows)) {
    for (let j = 0; j < rows.length; j++) {
      const found = checkRow(rows[j], j + 1, rows[j - 1]);
      if (found) return found;
    }
  } else {
    const found = checkRow(rows, Math.max(1, 32 - Math.clz32(rows.length)));
    if (found) return found;
  }
  return checkOrder(lastRowOf(rows), lower, upper);
}
