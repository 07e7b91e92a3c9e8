import { kindOfCell, type Mark, type Numeral, parseBare, parseNumeral } from "./cell";
import type { Convention } from "./decimal";
import { DataError, quote } from "./error";
import type { Cell, Row } from "./grid";

/** Turns one column of successive blocks into values. */
export type Converter<Values> = (rows: readonly Row[]) => Values;

interface NumberColumn {
  name: string;
  position: number;
  convention: Convention;
  logical: boolean;
  allowInfinite: boolean;
  /** The number of the table's first data row. */
  firstRow: number;
}

const MARK_NAMES = { ".": "point", ",": "comma" };

export function numberConverter(column: NumberColumn, notes: string[]): Converter<Float64Array> {
  const { name, position, logical, allowInfinite } = column;
  const { grouped } = column.convention;
  let { mark } = column.convention;
  let unit = "";
  let sawBare = false;

  const refuse = (cell: Cell, row: number, problem: string) =>
    new DataError(`row ${row}: ${quote(cell)} in column ${quote(name)} ${problem}`);

  function chooseReading(numeral: Numeral, cell: string, row: number): number {
    const readings = ([".", ","] as Mark[]).filter((each) => !Number.isNaN(numeral[each]));
    if (readings.length === 1) {
      mark ??= readings[0];
      if (mark === readings[0]) return numeral[mark];
      const problem = `does not fit the decimal ${MARK_NAMES[mark]} that the column is read with`;
      throw refuse(cell, row, `${problem}; correct it, or set --decimal`);
    }
    if (numeral["."] === numeral[","]) return numeral["."];
    if (mark && (grouped || cell.includes(mark))) return numeral[mark];
    const problem = `could be ${numeral["."]} or ${numeral[","]}`;
    throw refuse(cell, row, `${problem}; pass --decimal point or --decimal comma`);
  }

  /** Amounts may leave out their currency, but 12 beside 12% could mean either 12 or 0.12. */
  function checkUnit(found: string, cell: Cell, row: number): void {
    const clash = found === "" ? unit === "%" : unit ? found !== unit : found === "%" && sawBare;
    if (clash) throw refuse(cell, row, "is not in the same unit as the rows above; use one unit");
    if (found === "%" && !unit) {
      notes.push(`percentages in column ${quote(name)} were read as fractions: 50% is 0.5`);
    }
    if (found === "") sawBare = true;
    else unit = found;
  }

  function convert(cell: Cell, row: number): number {
    const numeral = typeof cell === "string" ? parseNumeral(cell) : undefined;
    const kind = numeral ? "number" : kindOfCell(cell);
    if (kind === "empty") return NaN;
    if (logical) {
      if (kind === "logical") return /true/i.test(String(cell)) ? 1 : 0;
      throw refuse(cell, row, "is not TRUE or FALSE; correct it, or write NA if it is missing");
    }
    if (kind !== "number") {
      const heading = row === column.firstRow ? "remove the row if it is a title or units, " : "";
      const advice = String(cell).includes("\uFFFD")
        ? ENCODING_ADVICE
        : `${heading}correct it, or write NA if it is missing`;
      throw refuse(cell, row, `is not a number; ${advice}`);
    }
    const value = numeral ? chooseReading(numeral, String(cell), row) : Number(cell);
    if (Number.isFinite(value)) {
      if (value !== 0) checkUnit(numeral?.unit ?? "", cell, row);
    } else if (!allowInfinite) {
      throw refuse(cell, row, "is not finite; correct it, or write NA if it is missing");
    }
    return value;
  }

  let sum = 0;
  let terms = 0;

  /** A spreadsheet's total often has no label, and shows only as the sum of the rows above it. */
  function noteTotal(values: Float64Array, lastRow: number): void {
    for (let i = 0; i < values.length; i++) {
      if (!values[i]) continue;
      sum += values[i];
      terms++;
    }
    const last = values[values.length - 1];
    if (terms > 4 && Math.abs(sum - 2 * last) < 1e-9 * Math.abs(last)) {
      notes.push(
        `row ${lastRow} of column ${quote(name)} is the sum of the rows above; remove it if it is a total`,
      );
    }
  }

  return (rows) => {
    const values = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) {
      const cell = rows[i].cells[position] ?? "";
      // Once a bare number has been accepted, others like it need none of the checks.
      const value = !sawBare ? NaN : typeof cell === "number" ? cell : parseBare(cell, mark);
      values[i] = Number.isFinite(value) ? value : convert(cell, rows[i].number);
    }
    noteTotal(values, rows[rows.length - 1].number);
    return values;
  };
}

const ENCODING_ADVICE = "save the file as UTF-8, or pass --encoding, such as windows-1252";

/** How many distinct labels are shared between rows; a column with more is one of identifiers. */
const SHARED_LABELS = 65_536;

export function textConverter(name: string, position: number): Converter<string[]> {
  const labels = new Map<Cell, string>();
  return (rows) =>
    rows.map(({ cells, number }) => {
      const cell = cells[position] ?? "";
      let label = labels.get(cell);
      if (label !== undefined) return label;
      label = String(cell).replaceAll("\0", "").trim().normalize();
      if (label === "NA" || label === "NaN") label = "";
      // Labels that differ only in undecodable letters would be merged.
      if (label.includes("\uFFFD")) {
        throw new DataError(
          `row ${number}: ${quote(cell)} in column ${quote(name)} is not UTF-8; ${ENCODING_ADVICE}`,
        );
      }
      if (labels.size < SHARED_LABELS) labels.set(cell, label);
      return label;
    });
}
