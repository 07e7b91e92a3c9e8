import { unknownName } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import { argumentOf, labelOf, numberLabel } from "../formula/expression";
import type { Formula } from "../formula/formula";
import type { Expression } from "../formula/syntax";
import { regressionLimits } from "../limits";
import { type Frame, type Value, quoted } from "./frame";

export const INTERCEPT = "(Intercept)";

/** For each of a formula's variables, its levels with the reference first, or null if it is a number. */
export type Levels = readonly (readonly string[] | null)[];

/** The fixed part of a model: one column of `design` for each name. */
export interface Design {
  readonly names: readonly string[];
  readonly design: readonly Float64Array[];
  readonly offset: Float64Array;
}

export function levelLabel(value: Value): string {
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  return typeof value === "number" ? numberLabel(value) : String(value);
}

const asFactor = (variable: Expression) => argumentOf(variable, "factor", "as.factor");

function categories(variable: Expression, frame: Frame): readonly Value[] {
  const inner = asFactor(variable) ?? variable;
  return inner.type === "name" ? frame.values(inner.name) : Array.from(frame.evaluate(inner));
}

/** A column's distinct values: numbers in ascending order, and text in English dictionary order. */
export function sortedLevels(values: readonly Value[]): string[] {
  const levels = [...new Set(Array.from(new Set(values), levelLabel))];
  if (levels.every((level) => Number.isFinite(Number(level))))
    return levels.sort((a, b) => Number(a) - Number(b));
  return levels.sort((a, b) => a.localeCompare(b, "en"));
}

export function findLevels({ variables }: Formula, frame: Frame): Levels {
  return variables.map((variable) => {
    if (!asFactor(variable) && !(variable.type === "name" && frame.isCategorical(variable.name))) return null;
    const levels = sortedLevels(categories(variable, frame));
    if (levels.length > 1) return levels;
    throw new InputError(
      `${labelOf(variable)} is ${quoted(levels[0])} in every row; remove it from the formula`,
    );
  });
}

/**
 * For each variable of each term, how many of its first levels have no column. By R's rule that is one, the
 * reference, if an earlier term spans the term without it. With no intercept, the first factor keeps all.
 */
function droppedLevels({ terms, intercept }: Formula, levels: Levels): number[][] {
  let spansConstant = intercept;
  return terms.map((term, index) =>
    term.map((variable) => {
      if (!levels[variable]) return 0;
      const rest = term.filter((other) => other !== variable);
      const spanned =
        rest.length === 0 ||
        terms.slice(0, index).some((earlier) => rest.every((other) => earlier.includes(other)));
      const dropped = spanned && spansConstant;
      spansConstant = true;
      return Number(dropped);
    }),
  );
}

/** A number's values, or the index of a factor's level in each row. */
function codesOf(variable: Expression, levels: readonly string[] | null, frame: Frame): Float64Array {
  if (!levels) return frame.evaluate(variable);
  const indices = new Map(levels.map((level, index) => [level, index]));
  return Float64Array.from(categories(variable, frame), (value, row) => {
    const index = indices.get(levelLabel(value));
    if (index !== undefined) return index;
    throw frame.error(row, `${labelOf(variable)} has the ${unknownName("level", levelLabel(value), levels)}`);
  });
}

function checkSize(formula: Formula, levels: Levels, dropped: number[][], rows: number): void {
  const widths = formula.terms.map((term, t) =>
    term.reduce((width, variable, v) => width * ((levels[variable]?.length ?? 1) - dropped[t][v]), 1),
  );
  const columns = widths.reduce((sum, width) => sum + width, Number(formula.intercept));
  if (columns > regressionLimits.coefficients) {
    const widest = formula.terms[widths.indexOf(Math.max(...widths))].map((v) =>
      labelOf(formula.variables[v]),
    );
    throw new InputError(
      `the formula has ${columns} coefficients, over the limit of ${regressionLimits.coefficients}; ` +
        `drop ${widest.join(":")}, which has the most, or make it a random intercept`,
    );
  }
  if (columns * rows > regressionLimits.designEntries) {
    throw new InputError(
      `${rows} rows by ${columns} coefficients are over the limit of ${regressionLimits.designEntries} entries; use fewer of either`,
    );
  }
}

/** The model matrix with treatment contrasts, in the order and with the names of R's `model.matrix`. */
export function buildDesign(formula: Formula, levels: Levels, frame: Frame): Design {
  const dropped = droppedLevels(formula, levels);
  checkSize(formula, levels, dropped, frame.length);
  const codes = formula.variables.map((variable, v) => codesOf(variable, levels[v], frame));
  const ones = new Float64Array(frame.length).fill(1);
  const columns = formula.terms.flatMap((term, t) =>
    term.reduce(
      (partial, v, position) => {
        const [label, code] = [labelOf(formula.variables[v]), codes[v]];
        return (levels[v] ?? [""]).flatMap((level, index) =>
          index < dropped[t][position]
            ? []
            : partial.map(({ parts, values }) => ({
                parts: [...parts, label + level],
                values: values.map((x, row) => (!levels[v] ? x * code[row] : code[row] === index ? x : 0)),
              })),
        );
      },
      [{ parts: [] as string[], values: ones }],
    ),
  );
  if (formula.intercept) columns.unshift({ parts: [INTERCEPT], values: ones });

  const names = columns.map(({ parts }) => parts.join(":"));
  const repeated = names.find((name, j) => names.indexOf(name) < j);
  if (repeated)
    throw new InputError(`two coefficients would be named ${repeated}; rename a column or a level`);
  const offset = new Float64Array(frame.length);
  for (const term of formula.offsets) frame.evaluate(term).forEach((value, row) => (offset[row] += value));
  return { names, design: columns.map(({ values }) => values), offset };
}

/** Each row's group: its values in the grouping columns, joined by colons. */
export function groupLabels({ grouping }: Formula, frame: Frame): string[] {
  const columns = grouping.map((name) => frame.values(name));
  const label = (value: Value) => (typeof value === "number" ? String(value) : levelLabel(value));
  return frame.rowNumbers.map((_, row) => columns.map((values) => label(values[row])).join(":"));
}

/** offset + Σ design·coefficients, for rows `start` to `end` (exclusive). */
export function linearPredictor(
  { design, offset }: Omit<Design, "names">,
  coefficients: ArrayLike<number>,
  start = 0,
  end = offset.length,
): Float64Array {
  const predictor = offset.slice(start, end);
  for (let j = 0; j < design.length; j++) {
    const column = design[j];
    const coefficient = coefficients[j];
    for (let row = start; row < end; row++) predictor[row - start] += coefficient * column[row];
  }
  return predictor;
}
