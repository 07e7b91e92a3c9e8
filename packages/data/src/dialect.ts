import { isNumber, kindOfCell, type Mark } from "./cell";
import { DataError, quote } from "./error";
import { isFilled } from "./grid";
import { splitLines } from "./split";

export interface Dialect {
  /** " " is any run of blanks, and "" is none: the file has one column. */
  delimiter: string;
  /** Whether the header leaves out the column of row names, as R's `write.table` does. */
  shortHeader: boolean;
}

/** The first lines of a file, split by one delimiter. */
interface Trial {
  delimiter: string;
  rows: string[][];
  /** The most common number of cells in a row. */
  width: number;
  /** How many characters fall in cells that are numbers. The wrong delimiter breaks numbers up. */
  score: number;
  /** Whether the row above the first number has a name for each column. */
  named: boolean;
}

/** Works out how text is divided into cells, from its first lines that are not comments. */
export function findDialect(lines: string[], decimal: Mark | undefined): Dialect {
  const text = `${lines.join("\n")}\n`;
  const trials = ["\t", ";", "|", ",", " "]
    .filter((delimiter) => text.includes(delimiter))
    .map((delimiter) => tryDelimiter(text, delimiter))
    .filter(({ width }) => width > 1);
  const spaces = trials.find(({ delimiter }) => delimiter === " ");
  let best = trials.filter((trial) => trial !== spaces).sort((a, b) => b.score - a.score)[0];
  // Text cells hold spaces too, so these need more than a better score.
  if (spaces && (!best || (spaces.score > best.score && !best.named && isTable(spaces)))) {
    best = spaces;
  }
  if (!best) return { delimiter: "", shortHeader: false };

  const shortHeader = hasRowNames(best, lines);
  const whole = !shortHeader && splitsNumbers(best, lines, decimal);
  return { delimiter: whole ? "" : best.delimiter, shortHeader };
}

function tryDelimiter(text: string, delimiter: string): Trial {
  const { rows } = splitLines(text, delimiter);
  const numbers = rows.map((cells) => cells.filter(isNumber));
  const score = numbers.flat().join("").length;
  const header = rows[numbers.findIndex((found) => found.length > 0) - 1] as string[] | undefined;
  const votes = new Map<number, number>();
  rows.forEach(({ length }, i) => {
    // Titles and notes do not vote, if there are rows of numbers to do so.
    const weight = numbers[i].length > 0 ? 1 : 0.4;
    votes.set(length, (votes.get(length) ?? 0) + weight);
  });
  const [[common] = [1]] = [...votes].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  // Most rows may leave out their empty last cells, but then some are as wide as the header.
  const ragged = common === 1 && /[\t;,]/.test(delimiter) && header;
  const width =
    ragged && rows.some((row) => row !== header && row.length === header.length) ? header.length : common;
  return { delimiter, rows, width, score, named: header?.length === width };
}

function isTable({ named, rows }: Trial): boolean {
  return named || rows.slice(-3).every((cells) => cells.every((cell) => kindOfCell(cell) !== "text"));
}

function hasRowNames({ rows: [header, ...body], width, delimiter }: Trial, lines: string[]) {
  if (body.length === 0 || header.length !== width - 1 || header.some(isNumber)) return false;
  if (body.some((cells) => cells.length !== width)) return false;
  if (!body.some((cells) => isFilled(cells[width - 1]))) return false;
  // A title, with the header below it, has the same shape.
  const isWord = (cell: string) => kindOfCell(cell) === "text";
  if (body[0].every(isWord) && !body.every((cells) => cells.every(isWord))) return false;

  const names = body.map((cells) => cells[0]);
  if (new Set(names).size < names.length) return false;
  if (lines[1].startsWith('"') || names.every(isWord)) return true;
  // Unquoted numbers could be the front halves of 1,5 or 1 500, unless they count upwards.
  const rising = names.every((name, i) => /^\d+$/.test(name) && (i === 0 || +name > +names[i - 1]));
  const counting = rising && Number(names.at(-1)) === names.length;
  return rising && (names.length >= 10 || (counting && (delimiter !== "," || width > 2)));
}

/** Whether the delimiter is really the decimal or thousands mark of a single column. */
function splitsNumbers(trial: Trial, lines: string[], decimal: Mark | undefined): boolean {
  const { delimiter, named, rows, width } = trial;
  if (delimiter !== "," && delimiter !== " ") return false;
  if (named && !(delimiter === "," && decimal === ",")) return false;
  const start = rows.findIndex((cells) => cells.some(isNumber));
  const body = lines.slice(start).filter((line) => kindOfCell(line) !== "empty");
  if (start < 0 || body.filter(isNumber).length <= body.length / 2) return false;
  if (lines.length === 1) return width === 2 && delimiter === ",";
  if (start > 0 || rows.some((cells) => cells.length !== width)) return true;

  // With no header and the same shape in every line, only the user can tell.
  if (delimiter === " ") return !rows[0].every(isNumber);
  if (decimal === ",") return true;
  if (body.every((line) => /^\D*\d{1,3}(,\d{3})+(\.\d+)?$/.test(line))) return true;
  if (decimal === ".") return false;
  throw new DataError(
    `row 1: ${quote(lines[0])} could be one number or two columns; ` +
      "pass --decimal comma for one, or --decimal point for two",
  );
}
