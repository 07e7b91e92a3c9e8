import { Fingerprint } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import { namesIn } from "../formula/expression";
import { type Formula, parseFormula, predictorNames } from "../formula/formula";
import { formulaError } from "../formula/syntax";
import { type Design, type Levels, buildDesign, findLevels, groupLabels } from "./design";
import { Frame, type Rows, type Value, isMissing } from "./frame";
import { type Response, type Specification, checkSpecification, readResponse } from "./response";

/** The complete rows of a table, as numbers, in their own order. It is plain data. */
export interface Dataset extends Design, Response {
  readonly levels: Levels;
  /** Each row's index into `groups`. Both are empty in a linear model. */
  readonly group: Int32Array;
  /** In order of first appearance. A study with no label is named by its row. */
  readonly groups: readonly string[];
  readonly skipped: number;
  readonly fingerprint: string;
}

/** The columns without which a row is incomplete. */
function requiredNames({ se, event, lower, trials }: Specification, formula: Formula): string[] {
  const response = formula.response && lower === undefined ? namesIn(formula.response) : [];
  const others = [se, event, trials].filter((name) => name !== undefined);
  return [...response, ...predictorNames(formula), ...formula.grouping, ...others];
}

const boundNames = ({ lower, upper }: Specification) => [lower, upper].filter((name) => name !== undefined);

/** A column that is read, for a caller that must type a file's cells. */
export interface ColumnUse {
  readonly name: string;
  /** A `label` names groups, and a `bound` may be infinite. Any other column is a `value`. */
  readonly use: "value" | "label" | "bound";
}

/** Every column that `regress` reads, each once. */
export function regressionColumns(specification: Specification): ColumnUse[] {
  const formula = parseFormula(specification.formula);
  checkSpecification(specification, formula);
  const bounds = boundNames(specification);
  return Array.from(new Set([...requiredNames(specification, formula), ...bounds]), (name) =>
    bounds.includes(name) ? { name, use: "bound" } : useIn(formula, name),
  );
}

export function useIn(formula: Formula, name: string): ColumnUse {
  return {
    name,
    use: formula.grouping.includes(name) && !predictorNames(formula).includes(name) ? "label" : "value",
  };
}

export function readDataset(
  table: Rows,
  specification: Specification,
  rowNumbers?: ArrayLike<number>,
): Dataset {
  const whole = Frame.of(
    table,
    regressionColumns(specification).map(({ name }) => name),
    rowNumbers,
  );
  const formula = parseFormula(specification.formula);
  const [required, bounds] = [requiredNames(specification, formula), boundNames(specification)];
  const isOpen = (value: Value) => isMissing(value) || value === Infinity || value === -Infinity;
  const frame = whole.filter(
    (row) =>
      whole.isComplete(row, required) &&
      (bounds.length === 0 || !bounds.every((name) => isOpen(whole.values(name)[row]))),
  );
  if (frame.length < 2) {
    const empty = required.find((name) => whole.length > 0 && whole.values(name).every(isMissing));
    throw new InputError(
      `${frame.length} of ${whole.length} rows are complete${empty ? `, since ${empty} is always missing` : ""}; give at least two`,
    );
  }

  const response = readResponse(specification, formula, frame);
  const { family = "normal", se } = specification;
  if (family !== "normal" && formula.grouping.length === 0) {
    throw formulaError(
      `has no random intercept, which is where a ${family} model's mixture lies; add + (1 | group), with a group for each row to model overdispersion`,
    );
  }
  const levels = findLevels(formula, frame);
  const design = buildDesign(formula, levels, frame);
  if (design.names.length === 0)
    throw formulaError("has no coefficients; keep the intercept, or add a predictor");

  const labels =
    formula.grouping.length > 0
      ? groupLabels(formula, frame)
      : se === undefined
        ? []
        : frame.rowNumbers.map(String);
  const groups = [...new Set(labels)];
  if (groups.length === 1)
    throw new InputError(
      `${formula.grouping.join(":")} has only one group; a random intercept needs at least two`,
    );
  const indices = new Map(groups.map((label, index) => [label, index]));
  const fingerprint = new Fingerprint();
  response.lower.forEach((lower, row) => fingerprint.add(lower, response.upper[row], 1, 1));
  return {
    ...design,
    ...response,
    levels,
    group: Int32Array.from(labels, (label) => indices.get(label) ?? 0),
    groups,
    skipped: whole.length - frame.length,
    fingerprint: String(fingerprint),
  };
}

/** For each group, the sum of its rows' weights, and the function that gives the weighted means of a column. */
export function groupAverager({ group, groups }: Pick<Dataset, "group" | "groups">, weight: Float64Array) {
  const total = new Float64Array(groups.length);
  for (let row = 0; row < group.length; row++) total[group[row]] += weight[row];
  const meansOf = (values: Float64Array) => {
    const means = new Float64Array(groups.length);
    for (let row = 0; row < group.length; row++)
      means[group[row]] += (weight[row] / total[group[row]]) * values[row];
    return means;
  };
  return { total, meansOf };
}
