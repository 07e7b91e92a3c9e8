import type { Cell } from "./grid";
import type { ColumnKind } from "./types";

export type Mark = "." | ",";

/** A number as written, with its value under each decimal mark: NaN where that is no reading. */
export interface Numeral extends Record<Mark, number> {
  /** "%", a currency, or "". */
  unit: string;
}

/** A number as programs write it, which `Number` reads as it stands. */
export const PLAIN_NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;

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
const PLACEHOLDER = /^\s*([-–—.?*]+|#?n\/a|null|#[A-Z/0]+[!?])\s*$/i;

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
