import { isNumber, kindOfCell, kindOfColumn, PLACEHOLDER } from "./cell";
import { type Cell, isFilled, type Row } from "./grid";
import { foldName } from "./select";

/** How many filled rows are searched for the header. */
const SEARCHED_ROWS = 60;

/** `# a remark` or a code fence, but not `#N/A`, `#12` or `#ff0000`. */
export function isComment({ cells: [first] }: Row): boolean {
  return typeof first === "string" && /^\s*(#+(\s|$)|```)/.test(first);
}

/** A word, and not a bound such as `<0.5` or a placeholder such as `n/a`. */
function isLabel(cell: Cell | undefined): boolean {
  const text = String(cell).trim();
  return kindOfCell(cell) === "text" && !PLACEHOLDER.test(text) && !/^[<>≤≥~]=? ?[\d.,]+$/.test(text);
}

const filled = ({ cells }: Row) => cells.filter(isFilled);

/**
 * Finds the row that names the columns among a file's first filled rows, below any title or export
 * details. A row that holds all the `wanted` names is preferred. Undefined if there is no header.
 */
export function findHeader(sample: Row[], wanted: string[]): Row | undefined {
  const rows = sample.filter((row) => !isComment(row)).slice(0, SEARCHED_ROWS);
  if (rows.length === 0) return undefined;
  const guess = guessHeader(rows) ?? commentedHeader(sample, rows[0]);
  const holdsWanted = ({ cells }: Row) => {
    const names = cells.map((cell) => foldName(String(cell)));
    return wanted.every((name) => names.includes(foldName(name)));
  };
  if (wanted.length === 0 || (guess && holdsWanted(guess))) return guess;
  const firstData = rows.find((row) => row.number > (guess?.number ?? 0) && row.cells.some(isNumber));
  const above = sample.filter(({ number }) => number < (firstData?.number ?? 0) + (guess ? 0 : 1));
  // In a bare list, a row that matches is a value which the user took for a name.
  return above.find((row) => holdsWanted(row) && (guess || row.cells.length > 1)) ?? guess;
}

/** The positions that most data rows fill, and those that hold numbers. */
interface Shape {
  used: number[];
  numeric: number[];
}

function guessHeader(rows: Row[]): Row | undefined {
  const firstNumber = rows.findIndex(({ cells }) => cells.some(isNumber));
  if (firstNumber < 0) return widest(rows, "first");

  // The later rows are the likeliest to be data, and show what a header has to cover.
  const body = rows.slice(Math.max(firstNumber, Math.min(rows.length >> 1, rows.length - 3)));
  const positions = [...Array(Math.max(...body.map(({ cells }) => cells.length))).keys()];
  const column = (at: number) => body.map(({ cells }) => cells[at]);
  const shape = {
    used: positions.filter((at) => column(at).filter(isFilled).length > body.length / 2),
    numeric: positions.filter((at) => kindOfColumn(column(at)) === "number"),
  };
  return fullHeader(rows, shape) ?? partialHeader(rows, firstNumber, shape);
}

/** A row of words with a name for every column, except perhaps a leading row index. */
function fullHeader(rows: Row[], { used, numeric }: Shape): Row | undefined {
  const needed = used.length > 1 ? used.slice(1) : used;
  const covers = ({ cells }: Row) =>
    !cells.some(isNumber) &&
    cells.some(isLabel) &&
    needed.every((at) => (numeric.includes(at) ? isLabel(cells[at]) : isFilled(cells[at])));
  const afterGap = (i: number) => i > 0 && rows[i].number > rows[i - 1].number + 1;

  let at = rows.findIndex(covers);
  // Above the header, a number may only be an export's detail, such as "Year:,2020".
  const isPreamble = (cells: Cell[]) =>
    !cells.some(isNumber) ||
    (isLabel(cells[0]) && (isDetail(cells) || afterGap(at) || cells.length < filled(rows[at]).length));
  if (at < 0 || !rows.slice(0, at).map(filled).every(isPreamble)) return undefined;

  // Of two rows of words, the lower is the header only if the upper shows itself a title.
  // Otherwise it is a bad first value, which must be reported.
  for (let next = at + 1; next < rows.length; next++) {
    const [upper, lower] = [filled(rows[at]), filled(rows[next])];
    if (lower.some(isNumber) && !isDetail(lower)) break;
    if (!covers(rows[next])) continue;
    const apart = afterGap(next) && lower.length >= upper.length;
    const alone = upper.length === 1 && (lower.length > 1 || /\S\s+\S/.test(String(upper[0])));
    if (lower.some(holdsNumber) ? apart && alone : apart || alone || isDetail(upper)) at = next;
  }
  return rows[at];
}

function isDetail([key]: Cell[]): boolean {
  return /[:=]$/.test(String(key).trim());
}

/** Whether a cell could be a value with something added, as in `about 12` and `12kg`. */
export function holdsNumber(cell: Cell): boolean {
  return /^\d|\s[-\d.,]*\d$/.test(String(cell).trim());
}

/** A header in which some names are missing, or are numbers. */
function partialHeader(rows: Row[], firstNumber: number, { used, numeric }: Shape): Row | undefined {
  const [first, ...below] = rows.slice(firstNumber);
  const isYear = (cell: Cell | undefined) => /^(19|20)\d\d$/.test(String(cell).trim());
  const isYearName = (at: number) => isYear(first.cells[at]) && !below.some(({ cells }) => isYear(cells[at]));
  const hasNames =
    numeric.some((at) => isLabel(first.cells[at])) ||
    (used.length > 1 && numeric.length > 0 && numeric.every(isYearName));
  // pandas numbers unnamed columns from 0, after the empty name of its index.
  const isNumbered =
    first.cells[0] === "" && used.includes(0) && filled(first).every((cell, i) => String(cell) === String(i));
  const words = widest(
    rows.slice(0, firstNumber).filter(({ cells }) => cells.some(isLabel)),
    "last",
  );
  if (words && filled(words).length > 1) return words;
  return hasNames || isNumbered ? first : words;
}

function widest(rows: Row[], tie: "first" | "last"): Row | undefined {
  const most = Math.max(...rows.map((row) => filled(row).length));
  return rows.filter((row) => filled(row).length === most).at(tie === "first" ? 0 : -1);
}

/** A header behind a comment mark, as NumPy's `savetxt` writes, or one such as `# of claims`. */
function commentedHeader(sample: Row[], first: Row): Row | undefined {
  const row = sample.find(({ number }) => number === first.number - 1);
  if (!row || !String(row.cells[0]).startsWith("#")) return undefined;
  const [mark, ...others] = row.cells;
  const alone = mark === "#" && others.length === first.cells.length;
  const cells = alone ? others : [String(mark).replace(/^#\s+(?!of\b)/, ""), ...others];
  return cells.length === first.cells.length ? { cells, number: row.number } : undefined;
}
