import { isNumber, kindOfCell, kindOfColumn } from "./cell";
import { type Cell, isFilled, type Row } from "./grid";
import { foldName } from "./select";

/** How many filled rows are searched for the header. */
const SEARCHED_ROWS = 60;

/** `# a remark` or a code fence, but not `#N/A`, `#12` or `#ff0000`. */
export function isComment({ cells: [first] }: Row): boolean {
  return typeof first === "string" && /^\s*(#+(\s|$)|```)/.test(first);
}

/** A word, and not a bound such as `<0.5` or a spreadsheet's error. */
function isLabel(cell: Cell | undefined): boolean {
  return (
    kindOfCell(cell) === "text" && !/^\s*([<>≤≥~]=? ?[\d.,]+|#N\/A|#[A-Z/0]+[!?])\s*$/.test(String(cell))
  );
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

function guessHeader(rows: Row[]): Row | undefined {
  const firstNumber = rows.findIndex(({ cells }) => cells.some(isNumber));
  if (firstNumber < 0) return widest(rows, "first");

  // The later rows are the likeliest to be data, and show what a header has to cover.
  const body = rows.slice(Math.max(firstNumber, Math.min(rows.length >> 1, rows.length - 3)));
  const positions = Array.from({ length: Math.max(...body.map(({ cells }) => cells.length)) }, (_, i) => i);
  const column = (at: number) => body.map(({ cells }) => cells[at]);
  const used = positions.filter((at) => column(at).filter(isFilled).length > body.length / 2);
  const numeric = positions.filter((at) => kindOfColumn(column(at)) === "number");
  const needed = used.length > 1 ? used.slice(1) : used;
  const covers = ({ cells }: Row) =>
    !cells.some(isNumber) &&
    cells.some(isLabel) &&
    needed.every((at) => (numeric.includes(at) ? isLabel(cells[at]) : isFilled(cells[at])));
  const afterGap = (i: number) => i > 0 && rows[i].number > rows[i - 1].number + 1;

  let at = rows.findIndex(covers);
  const isPreamble = (row: Row) => {
    const cells = filled(row);
    if (!cells.some(isNumber)) return true;
    const apart = afterGap(at) || cells.length < filled(rows[at]).length;
    return isLabel(cells[0]) && (apart || /[:=]\s*$/.test(String(cells[0])));
  };
  if (at >= 0 && rows.slice(0, at).every(isPreamble)) {
    // Of several rows of words, the later is a header only if the earlier shows itself a title:
    // otherwise it is a bad first value, which must be reported.
    for (let next = at + 1; next < rows.length; next++) {
      const [upper, lower] = [filled(rows[at]), filled(rows[next])];
      const titled =
        /:\s*$/.test(String(upper[0])) || (upper.length === 1 && /\S\s+\S/.test(String(upper[0])));
      if (!covers(rows[next])) {
        if (lower.some(isNumber) && !/:\s*$/.test(String(lower[0]))) break;
        continue;
      }
      const wordy = lower.every(
        (cell) =>
          /\p{L}/u.test(String(cell)) && !/^\s*n\/a\s*$|(^|\s)\d+([.,]\d+)?\s*$|^\s*\d/i.test(String(cell)),
      );
      const fuller = upper.length === 1 && lower.length > 1;
      if (fuller || (afterGap(next) && lower.length >= upper.length) || (titled && wordy)) at = next;
    }
    return rows[at];
  }

  // Some names are missing or are numbers.
  const first = rows[firstNumber];
  const below = (position: number) => rows.slice(firstNumber + 1).map(({ cells }) => cells[position]);
  const isYear = (cell: Cell | undefined) => /^(19|20)\d\d$/.test(String(cell).trim());
  const namesNumbers = numeric.some((position) => isLabel(first.cells[position]));
  const namesYears =
    used.length > 1 &&
    numeric.length > 0 &&
    numeric.every((position) => isYear(first.cells[position]) && !below(position).some(isYear));
  const namesIndex =
    first.cells[0] === "" && used.includes(0) && filled(first).every((cell, i) => String(cell) === String(i));
  const words = widest(
    rows.slice(0, firstNumber).filter(({ cells }) => cells.some(isLabel)),
    "last",
  );
  if (
    words &&
    (filled(words).length > 1 || (words.number === first.number - 1 && !namesNumbers && !namesYears))
  )
    return words;
  return namesNumbers || namesYears || namesIndex ? first : words;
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
