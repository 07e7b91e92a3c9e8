import type { Cell } from "./grid";
import type { ColumnKind } from "./types";

export type Mark = "." | ",";

/** A number as written, with its value under each decimal mark: NaN where that is no reading. */
export interface Numeral extends Record<Mark, number> {
  /** "%", a currency, or "". */
  unit: string;
}

/** A number as programs write it, which `Number` reads as it stands. */
const PLAIN_NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;

/** Up to here, both a number's digits and its power of ten are exact in a double. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/**
 * Reads a number with no unit or grouping, or gives NaN. A short one is digits / 10^decimals, which
 * rounds once and so equals `Number(cell)`, at a fraction of its cost.
 */
export function parseBare(cell: string, mark: Mark | undefined): number {
  const markCode = mark?.charCodeAt(0);
  const start = cell.charCodeAt(0) === 45 ? 1 : 0;
  let digits = 0;
  let markAt = -1;
  for (let i = start; i < cell.length; i++) {
    const code = cell.charCodeAt(i);
    if (code >= 48 && code <= 57) digits = 10 * digits + (code - 48);
    else if (code === markCode && markAt < 0) markAt = i;
    else return mark === "." && PLAIN_NUMBER.test(cell) ? Number(cell) : NaN;
  }
  const count = cell.length - start - (markAt < 0 ? 0 : 1);
  if (count === 0) return NaN;
  if (count > EXACT_DIGITS) return Number(mark === "," ? cell.replace(",", ".") : cell);
  const size = markAt < 0 ? digits : digits / POWERS_OF_TEN[cell.length - 1 - markAt];
  return start ? -size : size;
}

const CURRENCY = String.raw`(?:[A-Z]{1,2}\$|\p{Sc}|USD|EUR|GBP|CHF|JPY|[DSN][KEO]K|kr\.?|zł)`;
const DECORATED = new RegExp(
  String.raw`^([-+]?)(?:(${CURRENCY}) *)?([-+]?)([\d.,](?:[\d.,'’ ]*[\d.,])?)(?:e([-+]?\d+))? *(%|${CURRENCY})?$`,
  "iu",
);

/** Digits with an optional fraction. Groups are of three, or of two as in India's 1,23,456. */
const DIGITS: Record<Mark, RegExp> = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ",": /^(\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,(\d+))?$/,
};

/** No number that a person or a spreadsheet formats is longer. */
const LONGEST_NUMERAL = 100;

/** Reads a number as people and spreadsheets write it: `−1.234,5 €`, `($1,200)`, `12%`, `Inf`. */
export function parseNumeral(cell: string): Numeral | undefined {
  let text = cell.trim();
  if (text.length > LONGEST_NUMERAL || /\p{No}/u.test(text)) return undefined;
  text = text
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/^([\d.,]+)-$/, "-$1")
    .replace(/^(\p{Sc}?) *\((.+)\)$/u, "-$1$2");
  if (/^[-+]?(inf|infinity|∞)$/i.test(text)) {
    const value = text.startsWith("-") ? -Infinity : Infinity;
    return { ".": value, ",": value, unit: "" };
  }
  const match = DECORATED.exec(text);
  if (!match) return undefined;
  const [, outerSign, prefix, innerSign, digits, exponent = "0", suffix] = match;
  if ((outerSign && innerSign) || (prefix && suffix)) return undefined;
  const power = Number(exponent) - (suffix === "%" ? 2 : 0);
  const read = (mark: Mark) => {
    const parts = DIGITS[mark].exec(digits);
    if (!parts) return NaN;
    const whole = parts[1].replace(/\D/g, "");
    return Number(`${outerSign}${innerSign}${whole}.${parts[2] ?? ""}e${power}`);
  };
  const numeral = { ".": read("."), ",": read(","), unit: prefix ?? suffix ?? "" };
  return Number.isNaN(numeral["."]) && Number.isNaN(numeral[","]) ? undefined : numeral;
}

export function kindOfCell(cell: Cell | undefined): ColumnKind {
  if (typeof cell === "number") return Number.isNaN(cell) ? "empty" : "number";
  if (cell === undefined) return "empty";
  if (PLAIN_NUMBER.test(cell)) return "number";
  const text = cell.trim();
  if (/^(|na|-?nan)$/i.test(text)) return "empty";
  if (/^(true|false)$/i.test(text)) return "logical";
  return /[\d０-９∞]|inf/i.test(text) && parseNumeral(text) ? "number" : "text";
}

export function isNumber(cell: Cell | undefined): boolean {
  return kindOfCell(cell) === "number";
}

/** Placeholders for an absent number, which say nothing of a column's kind. */
export const PLACEHOLDER = /^\s*([-–—.?*]+|#?n\/a|null|#[A-Z/0]+[!?])\s*$/i;

/** The kind of most filled cells, so that a stray word among numbers is an error, not a level. */
export function kindOfColumn(cells: readonly (Cell | undefined)[]): ColumnKind {
  const count = { number: 0, logical: 0, text: 0, empty: 0 };
  for (const cell of cells) {
    const kind = kindOfCell(cell);
    count[kind === "text" && PLACEHOLDER.test(String(cell)) ? "empty" : kind]++;
  }
  if (count.number + count.logical + count.text === 0) return "empty";
  if (count.number >= count.logical + count.text) return "number";
  return count.logical > count.text ? "logical" : "text";
}
