import { kindOfCell } from "./cell";
import { parseDecimalOption } from "./decimal";
import { type Dialect, findDialect } from "./dialect";
import { DataError } from "./error";
import { type Grid, inBlocks, type Row } from "./grid";
import { limits } from "./limits";
import { wholeLines } from "./lines";
import { splitLines } from "./split";
import { peek } from "./stream";

/** How many lines decide the delimiter, and how much of each. */
const DIALECT_LINES = 100;
const DIALECT_LINE_LENGTH = 100_000;

const IGNORED_LINE = /^\s*$|^#( |#|$)|^```|^"?sep=."?[,;]*\s*$/i;

/** Reads CSV and its relatives, and bare lists of numbers. */
export async function delimitedGrid(text: AsyncIterable<string>, decimal?: string): Promise<Grid> {
  const [head, runs] = await peek(wholeLines(text), 1 << 18, (run) => run.length);
  const all = head.join("").split("\n", 20 * DIALECT_LINES);
  const lines = all.filter((line) => !IGNORED_LINE.test(line)).slice(0, DIALECT_LINES);
  const declared = /^"?sep=([,;|\t ])/i.exec(all[0])?.[1];
  const dialect = declared
    ? { delimiter: declared, shortHeader: false }
    : findDialect(
        lines.map((line) => line.slice(0, DIALECT_LINE_LENGTH)),
        parseDecimalOption(decimal),
      );
  const headerRow = dialect.shortHeader ? all.indexOf(lines[0]) + 1 : 0;
  const rows = splitRows(runs, dialect, headerRow, declared ? 1 : 0);
  if (lines.length !== 1 || dialect.delimiter === "") {
    // Quoted row names are R's signature; bare ones are an inference that the user should hear of.
    const inferred = dialect.shortHeader && !lines[1].startsWith('"');
    const notes = inferred
      ? ["the header is one name short, so each row's first cell was read as its name"]
      : [];
    return { blocks: rows, delimiter: dialect.delimiter, notes };
  }

  // One line of numbers is a list, not a table with one row.
  const [start, blocks] = await peek(rows, 20 * DIALECT_LINES, (block) => block.length);
  const [line, ...others] = start.flat().filter((row) => !IGNORED_LINE.test(row.cells.join(" ")));
  const numbers = line?.cells.filter((cell) => kindOfCell(cell) === "number").length;
  if (!line || others.length > 0 || numbers < line.cells.length / 2) {
    return { blocks, delimiter: dialect.delimiter };
  }
  const cells = line.cells.at(-1) === "" ? line.cells.slice(0, -1) : line.cells;
  return {
    names: [""],
    delimiter: dialect.delimiter,
    blocks: inBlocks(cells.length, (i) => ({ cells: [cells[i]], number: line.number })),
  };
}

async function* splitRows(
  runs: AsyncIterable<string>,
  { delimiter }: Dialect,
  shortRow: number,
  skippedRows: number,
): Grid["blocks"] {
  let count = 0;
  let open = "";
  const badQuote = (row: number) =>
    new DataError(
      `row ${row}: a quoted cell does not end at a closing quote; close it, and double any quote inside it`,
    );
  for await (const run of runs) {
    const { rows, rest, malformed } = splitLines(open + run, delimiter);
    if (malformed !== undefined) throw badQuote(count + malformed + 1);
    const block: Row[] = rows.map((cells, i) => ({ cells, number: count + i + 1 }));
    if (shortRow > count) block[shortRow - count - 1]?.cells.unshift("");
    yield count === 0 ? block.slice(skippedRows) : block;
    count += rows.length;
    open = rest;
    if (open.length > limits.quotedLength) break;
  }
  if (open !== "") throw badQuote(count + 1);
}
