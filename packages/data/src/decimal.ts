import { type Mark, parseNumeral } from "./cell";
import { DataError, quote } from "./error";
import type { Cell } from "./grid";

/** How a column's numbers are read. */
export interface Convention {
  /** The decimal mark, if known. */
  mark?: Mark;
  /** Whether the other mark is known to group thousands, which makes `1,234` a whole number. */
  grouped: boolean;
}

export function parseDecimalOption(option: string | undefined): Mark | undefined {
  if (option === undefined) return undefined;
  if (/^(\.|point|dot|period)$/i.test(option)) return ".";
  if (/^(,|comma)$/i.test(option)) return ",";
  throw new DataError(`--decimal is ${quote(option)}; it must be point or comma`);
}

/** What the cells that have one reading only, such as `1,5` and `1,234.5`, show. */
export function shownConvention(cells: readonly (Cell | undefined)[]): Convention {
  const votes = { ".": 0, ",": 0 };
  const grouped = { ".": false, ",": false };
  for (const cell of cells) {
    if (typeof cell !== "string" || !/[.,]/.test(cell)) continue;
    // The common case needs no full parse: a point that cannot be grouping thousands.
    const numeral = /^-?\d+\.(\d\d?|\d{4,})$/.test(cell) ? POINT_ONLY : parseNumeral(cell);
    if (!numeral || Number.isNaN(numeral["."]) === Number.isNaN(numeral[","])) continue;
    const mark = Number.isNaN(numeral[","]) ? "." : ",";
    votes[mark]++;
    grouped[mark] ||= cell.includes(mark === "." ? "," : ".");
  }
  if (votes["."] + votes[","] === 0) return { grouped: false };
  const mark = votes["."] >= votes[","] ? "." : ",";
  return { mark, grouped: grouped[mark] };
}

const POINT_ONLY = { ".": 0, ",": NaN };

/**
 * The convention of a column that shows none itself, from the marks that the file's other columns
 * show. A point is taken as decimal unless semicolons or decimal commas put that in doubt.
 */
export function inheritedConvention(shown: Convention[], delimiter?: string): Convention {
  const marks = new Set(shown.flatMap(({ mark }) => mark ?? []));
  if (marks.size === 1) {
    const [mark] = marks;
    return { mark, grouped: mark === "." || shown.some(({ grouped }) => grouped) };
  }
  return { mark: marks.size > 1 || delimiter === ";" ? undefined : ".", grouped: false };
}
