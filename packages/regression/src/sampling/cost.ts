/**
 * About how many microseconds a regression's loops take. The figures depend on the problem alone, so a seed stays
 * reproducible.
 *
 * @module
 */
import { componentsAt } from "@dsba/fit";
import type { RegressionProblem } from "../model/problem";

/** From about this many rows a coefficient, most rows are steady enough for an expansion. */
const ROWS_PER_COEFFICIENT = 300;
/** An expansion's nodes cover about this many of the errors' sds. */
const SPAN = 6;
const GRADIENTS_PER_TRAJECTORY = 50;
/** For one row or node: a coefficient or term, and a component. */
const COLUMN = 0.0008;
const COMPONENT = 0.001;

export const componentsOf = ({ model }: RegressionProblem): number => componentsAt(model, model.depth);

export const isExpanded = ({ kind, data }: RegressionProblem): boolean =>
  kind === "linear" && data.lower.length >= ROWS_PER_COEFFICIENT * data.names.length;

/** The log density, which reads every row. */
export const valueCost = (problem: RegressionProblem): number => fixedCost(problem) + rowsCost(problem);

/** A gradient, with its share of the log density that ends a trajectory. */
export function gradientCost(problem: RegressionProblem): number {
  if (!problem.expansion) return valueCost(problem);
  const { names, lower } = problem.data;
  const terms = (names.length * (names.length + 1)) / 2;
  const nodes = (SPAN / problem.expansion.step) * (COLUMN * terms + COMPONENT * componentsOf(problem));
  // Rows of high leverage are read one by one, and their share falls fast as rows are added.
  const unsteady = ((ROWS_PER_COEFFICIENT * names.length) / lower.length) ** 2;
  const rows = rowsCost(problem);
  return fixedCost(problem) + Math.min(nodes + rows * (unsteady + 1 / GRADIENTS_PER_TRAJECTORY), rows);
}

/** The part that an expansion can save. */
function rowsCost(problem: RegressionProblem): number {
  const { kind, family, data } = problem;
  const components = kind === "linear" || family === "binomial" ? componentsOf(problem) : 0;
  return data.lower.length * (COLUMN * data.names.length + COMPONENT * components);
}

/** The mixture itself, its groups and its censored rows. */
function fixedCost(problem: RegressionProblem): number {
  const { family, data, model } = problem;
  const groups = data.groups.length;
  const censored =
    model.rounding === "censored"
      ? data.lower.length
      : data.lower.filter((from, row) => from < data.upper[row]).length;
  const perComponent = 0.1 + (family === "normal" ? 0.007 : 0.012) * groups + 0.012 * censored;
  return 1 + COLUMN * data.names.length * groups + componentsOf(problem) * perComponent;
}
