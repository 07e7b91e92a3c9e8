import { isNumber } from "./cell";
import { DataError, quote } from "./error";
import { type Grid, isFilled, type Row } from "./grid";
import { isComment } from "./header";

/** How many last rows may be totals and footnotes. */
const FOOTER_ROWS = 20;

const TOTAL = /^\s*((grand )?tota(ls?|le|al|lt)|sum|summe|gesamt|insgesamt|somme)(\s*\(.*\))?[\s:]*$/i;
const SUBTOTAL = /^\s*sub-? ?total\b/i;
const STATISTIC = /^\s*(mean|average|median|count|min|max|sd|std|n)[\s:]*$/i;
const FOOTNOTE = /^\s*((sources?|notes?)\s*:|\(\d+ rows?\b|[*†©]+\s*\p{L})/iu;

const labelOf = ({ cells }: Row) => String(cells.find(isFilled) ?? "").slice(0, 200);

/** Drops the totals and footnotes that end a table `width` cells wide. */
export function withoutFooter(rows: Row[], width: number): Row[] {
  for (let start = Math.max(1, rows.length - FOOTER_ROWS); start < rows.length; start++) {
    const row = rows[start];
    const apart = row.number > rows[start - 1].number + 1;
    const isRemark = (some: Row) => some.cells.filter(isFilled).length === 1 && !some.cells.some(isNumber);
    const label = labelOf(row);
    const prose = apart && /\p{L}\S*\s+\S/u.test(label);
    const opens =
      TOTAL.test(label) ||
      FOOTNOTE.test(label) ||
      (isRemark(row) && prose) ||
      (apart && width > 1 && STATISTIC.test(label));
    if (!opens) continue;
    const closes = (some: Row) =>
      isRemark(some) || [TOTAL, STATISTIC, FOOTNOTE].some((form) => form.test(labelOf(some)));
    // A label that rows above also carry is a group's name.
    const isGroup = rows.slice(0, start).some((above) => labelOf(above) === label);
    if (!isGroup && rows.slice(start).every(closes)) return rows.slice(0, start);
  }
  return rows;
}

/** The data rows below a header: no blank rows, comments or footer, and none of the wrong width. */
export async function* bodyRows(
  { blocks, delimiter }: Grid,
  { headerRow, width }: { headerRow: number; width: number },
  notes: string[],
): Grid["blocks"] {
  let totalRow = 0;
  let shortRow = 0;

  function check(row: Row): void {
    const { cells, number } = row;
    if (cells.length !== width && delimiter !== undefined) {
      // Between blanks, there is no telling which cell a short row lacks.
      if (cells.slice(width).some(isFilled) || (cells.length < width && delimiter === " ")) {
        throw new DataError(
          `row ${number}: ${quote(cells.join(delimiter))} has ${cells.length} cells where the table has ${width}; ` +
            "quote cells that hold the separator, and write NA for missing ones",
        );
      }
      if (cells.length < width) shortRow ||= number;
    }
    if (startsWithDigit(row)) return;
    const label = labelOf(row);
    if (SUBTOTAL.test(label)) {
      throw new DataError(`row ${number}: ${quote(label)} is not an observation; remove the subtotals`);
    }
    if (TOTAL.test(label)) totalRow ||= number;
  }

  // Rows wait here until it is known that they are not the footer.
  let waiting: Row[] = [];
  for await (const block of blocks) {
    const rows = waiting;
    for (const row of block) {
      if (row.number <= headerRow) continue;
      if (startsWithDigit(row) || (row.cells.some(isFilled) && !isComment(row))) rows.push(row);
    }
    waiting = rows.splice(-2 * FOOTER_ROWS);
    rows.forEach(check);
    yield rows;
  }
  const last = withoutFooter(waiting, width);
  last.forEach(check);
  yield last;

  if (last.length < waiting.length) {
    const footer = waiting[last.length];
    notes.push(`rows from ${footer.number} on (${quote(labelOf(footer))}) were left out as a footer`);
  }
  if (totalRow)
    notes.push(`row ${totalRow} is labelled as a total but is not a footer, so it was read as data`);
  if (shortRow)
    notes.push(`row ${shortRow} is the first with too few cells; their last cells were read as missing`);
}

/** A quick sign that a row is no blank, comment or total. */
function startsWithDigit({ cells }: Row): boolean {
  const first = cells[0];
  if (typeof first !== "string") return first !== undefined;
  const code = first.charCodeAt(first.charCodeAt(0) === 45 ? 1 : 0);
  return code >= 48 && code <= 57;
}
