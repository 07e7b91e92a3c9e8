import { limits, unknownName } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import { arithmetic, labelOf } from "../formula/expression";
import type { Expression } from "../formula/syntax";
import { regressionLimits } from "../limits";

/** `null`, `undefined`, NaN, "" and "NA" are missing. */
export type Value = number | string | boolean | null | undefined;

/** A table, as columns of equal length or as one object a row. */
export type Rows = Readonly<Record<string, ArrayLike<Value>>> | readonly Readonly<Record<string, Value>>[];

const DECIMAL = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;

export const isMissing = (value: Value): boolean =>
  value === null || value === undefined || value === "" || value === "NA" || Number.isNaN(value);

const isNumeric = (value: Value) =>
  typeof value === "number" || (typeof value === "string" && DECIMAL.test(value));

export const quoted = (value: Value): string => JSON.stringify(String(value).slice(0, 60));

/** The names of a table's columns. */
export function columnNames(table: Rows): string[] {
  if (typeof table !== "object" || table === null)
    throw new InputError("the data are not a table; give an object of columns, or an array of row objects");
  if (!Array.isArray(table)) return Object.keys(table);
  const names = new Set<string>();
  for (const row of table) for (const name in row) names.add(name);
  return [...names];
}

/** Some columns and rows of a table, with each row's number for messages. */
export class Frame {
  private constructor(
    private readonly columns: ReadonlyMap<string, readonly Value[]>,
    readonly rowNumbers: readonly number[],
  ) {}

  static of(table: Rows, names: readonly string[], rowNumbers?: ArrayLike<number>): Frame {
    const known = columnNames(table);
    if (known.length === 0 && names.length > 0) throw new InputError("the data have no rows; give some");
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined) throw new InputError(unknownName("variable", unknown, known));
    const lengthOf = (name: string) => (Array.isArray(table) ? table : Reflect.get(table, name))?.length;
    const length: number = Array.isArray(table) ? table.length : (lengthOf(names[0] ?? known[0]) ?? 0);
    if (length > regressionLimits.rows)
      throw new InputError(
        `the data have ${length} rows, over the limit of ${regressionLimits.rows}; fit a sample of them`,
      );
    const columns = names.map((name): [string, Value[]] => {
      if (Array.isArray(table)) return [name, table.map((row) => row?.[name])];
      const values: ArrayLike<Value> = Reflect.get(table, name);
      if (typeof values !== "object" || lengthOf(name) !== length)
        throw new InputError(
          `the column ${quoted(name)} is not an array of ${length} values; give columns of one length`,
        );
      return [name, Array.from(values)];
    });
    return new Frame(
      new Map(columns),
      Array.from({ length }, (_, row) => rowNumbers?.[row] ?? row + 1),
    );
  }

  get length(): number {
    return this.rowNumbers.length;
  }

  has(name: string): boolean {
    return this.columns.has(name);
  }

  values(name: string): readonly Value[] {
    return this.columns.get(name) ?? [];
  }

  isComplete(row: number, names: readonly string[]): boolean {
    return names.every((name) => !isMissing(this.values(name)[row]));
  }

  filter(keep: (row: number) => boolean): Frame {
    const rows = [...this.rowNumbers.keys()].filter(keep);
    if (rows.length === this.length) return this;
    const pick = <Item>(values: readonly Item[]) => rows.map((row) => values[row]);
    return new Frame(
      new Map(Array.from(this.columns, ([name, values]) => [name, pick(values)])),
      pick(this.rowNumbers),
    );
  }

  /** Whether most of a column is text or logical. A stray word among numbers is an error, not a factor. */
  isCategorical(name: string): boolean {
    return 2 * this.values(name).filter(isNumeric).length <= this.length;
  }

  /** A column as numbers: NaN where missing, and 1 and 0 for true and false. */
  numbers(name: string): Float64Array {
    return Float64Array.from(this.values(name), (value, row) => {
      if (isMissing(value)) return NaN;
      if (isNumeric(value) || typeof value === "boolean") return Number(value);
      throw this.error(
        row,
        `${name} is ${quoted(value)} where a number belongs; correct it, or for categories use factor()`,
      );
    });
  }

  /** An arithmetic expression's value in each row, which must be finite. */
  evaluate(expression: Expression): Float64Array {
    const valueAt = arithmetic(expression, (name) => this.numbers(name));
    return new Float64Array(this.length).map((_, row) => {
      const value = valueAt(row);
      if (Math.abs(value) <= limits.magnitude) return value;
      const found = Number.isNaN(value) ? "not defined" : value;
      throw this.error(
        row,
        `${labelOf(expression)} is ${found}; drop the row, or change the formula so that it is finite and below ${limits.magnitude}`,
      );
    });
  }

  error(row: number, message: string): InputError {
    return new InputError(`row ${this.rowNumbers[row]}: ${message}`);
  }
}
