import { regressionLimits } from "../limits";
import { argumentOf, labelOf, namesIn } from "./expression";
import { type Expression, formulaError, parseSides } from "./syntax";

/** The variables of a main effect or an interaction, as ascending indices into `Formula.variables`. */
type Term = readonly number[];

export interface Formula {
  readonly response?: Expression;
  readonly intercept: boolean;
  /** In order of first appearance. */
  readonly variables: readonly Expression[];
  /** In R's order: main effects, then pairs, and so on. */
  readonly terms: readonly Term[];
  readonly offsets: readonly Expression[];
  /** The columns whose combined values name a row's group; none without a random intercept. */
  readonly grouping: readonly string[];
}

function checkCount(count: number): void {
  if (count > regressionLimits.coefficients)
    throw formulaError(`expands to over ${regressionLimits.coefficients} terms; use fewer interactions`);
}

function distinct(terms: readonly Term[]): Term[] {
  const kept = [...new Map(terms.map((term) => [term.join(), term])).values()];
  checkCount(kept.length);
  return kept;
}

const union = (terms: readonly Term[]): Term => [...new Set(terms.flat())].sort((a, b) => a - b);

const interact = (left: readonly Term[], right: readonly Term[]): Term[] =>
  distinct(left.flatMap((first) => right.map((second) => union([first, second]))));

function groupingOf(expression: Expression): string[] {
  if (expression.type === "binary" && expression.operator === ":")
    return [...groupingOf(expression.left), ...groupingOf(expression.right)];
  const column = argumentOf(expression, "factor", "as.factor") ?? expression;
  if (column.type === "name") return [column.name];
  throw formulaError(`groups by ${labelOf(expression)}; give one column, or several joined by ":"`);
}

/** Reads a formula and expands its terms by the rules of Wilkinson and Rogers, as R does. */
export function parseFormula(text: string): Formula {
  if (typeof text !== "string") throw formulaError('is missing; give one such as "y ~ x"');
  const { left: response, right } = parseSides(text);
  const variables = new Map<string, { index: number; expression: Expression }>();
  const offsets = new Map<string, Expression>();
  let intercept = true;
  let grouping: string[] = [];

  /** `sign` is 1 where terms are added, −1 where they are removed, and 0 within a product. */
  function expand(expression: Expression, sign: number): Term[] {
    const label = () => labelOf(expression);
    const onlyAdded = () => {
      if (sign !== 1) throw formulaError(`has ${label()} within another term; add it on its own, with +`);
    };
    const offset = argumentOf(expression, "offset");
    if (offset) {
      onlyAdded();
      offsets.set(label(), offset);
      return [];
    }
    switch (expression.type) {
      case "number":
        if (sign === 0 || (expression.value !== 0 && expression.value !== 1))
          throw formulaError(
            `has the number ${label()} as a term; put arithmetic inside I(), as in I(2 * x)`,
          );
        intercept = (expression.value === 1) === (sign === 1);
        return [];
      case "brackets":
        return expand(expression.inner, sign);
      case "sign":
        if (expression.operator === "+") return expand(expression.inner, sign);
        expand(expression.inner, -sign);
        return [];
      case "binary":
        if (expression.operator !== "|") return combine(expression, sign);
        onlyAdded();
        if (labelOf(expression.left) !== "1")
          throw formulaError(
            `has (${label()}), but only intercepts can be random; write + (1 | ${labelOf(expression.right)})`,
          );
        if (grouping.length > 0)
          throw formulaError("has two random intercepts; keep one, and make the other a factor");
        grouping = groupingOf(expression.right);
        return [];
      default: {
        if (label() === ".") throw formulaError('has ".", which is not supported; name each predictor');
        const variable = variables.get(label()) ?? { index: variables.size, expression };
        variables.set(label(), variable);
        return [[variable.index]];
      }
    }
  }

  function combine({ operator, left, right }: Expression & { type: "binary" }, sign: number): Term[] {
    if (operator === "+") return distinct([...expand(left, sign), ...expand(right, sign)]);
    if (operator === "-") {
      const kept = expand(left, sign);
      const removed = new Set(expand(right, -sign).map(String));
      return kept.filter((term) => !removed.has(String(term)));
    }
    const first = expand(left, 0);
    if (operator === "^") {
      if (right.type !== "number" || !Number.isInteger(right.value) || right.value < 1 || first.length < 2) {
        const power = `${labelOf(left)}^${labelOf(right)}`;
        throw formulaError(
          `has ${power}, but ^ crosses terms, as in (a + b)^2; for a power write I(${power})`,
        );
      }
      let crossed = first;
      for (let order = 1; order < Math.min(right.value, first.length); order++)
        crossed = interact(first, crossed);
      return crossed;
    }
    const second = expand(right, 0);
    if (operator === ":") return interact(first, second);
    if (operator === "/") return distinct([...first, ...interact([union(first)], second)]);
    return distinct([...first, ...second, ...interact(first, second)]);
  }

  const terms = expand(right, 1).sort((a, b) => a.length - b.length);
  const onBothSides = response && variables.get(labelOf(response));
  if (onBothSides) throw formulaError(`has ${labelOf(response)} on both sides; remove it from the right`);
  const all = Array.from(variables.values(), ({ expression }) => expression);
  const used = union(terms);
  return {
    response,
    intercept,
    variables: used.map((index) => all[index]),
    terms: terms.map((term) => term.map((index) => used.indexOf(index))),
    offsets: [...offsets.values()],
    grouping,
  };
}

/** The columns that the fixed part of a formula reads. */
export const predictorNames = ({ variables, offsets }: Formula): string[] =>
  [...variables, ...offsets].flatMap(namesIn);

/** The columns that a formula names, each once: the response's, the predictors', and the group's. */
export function formulaVariables(text: string): string[] {
  const formula = parseFormula(text);
  const response = formula.response ? namesIn(formula.response) : [];
  return [...new Set([...response, ...predictorNames(formula), ...formula.grouping])];
}
