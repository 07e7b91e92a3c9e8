import { type Settings, type Strategy, type Table, checkSize, limits } from "@dsba/fit";
import type { ExpansionPoint, RegressionProblem } from "../model/problem";
import { variableName } from "./variables";

const componentsOf = ({ model }: RegressionProblem) => 2 ** model.depth * (model.dispersionAtoms ?? 1);

/** Refuses a run whose draws would not fit in memory. */
export function checkRegressionSize(problem: RegressionProblem, settings: Settings): void {
  const { names, groups } = problem.data;
  checkSize(
    settings,
    3 * componentsOf(problem) + names.length + 9 + (problem.family === "normal" ? 0 : groups.length),
  );
}

/** From about this many rows a coefficient, most rows are steady enough for an expansion. */
const ROWS_PER_COEFFICIENT = 300;
/** Nodes are this many sds of the narrowest component apart. */
const NODE_SPACING = 0.3;

export const isExpanded = ({ kind, data }: RegressionProblem): boolean =>
  kind === "linear" && data.lower.length >= ROWS_PER_COEFFICIENT * data.names.length;

/** About the share of a pass over the rows that a gradient costs. An expansion reads them once a trajectory. */
export function shareRead(problem: RegressionProblem): number {
  const { lower, names } = problem.data;
  return isExpanded(problem) ? 0.02 + (ROWS_PER_COEFFICIENT * names.length) / lower.length : 1;
}

/** The pilot draws' mean coefficients, and a step that resolves their narrowest component. */
function expansionPoint(
  { data, guess }: RegressionProblem,
  { monitored, columns, rows }: Table,
): ExpansionPoint {
  const centre = guess.coefficients.map(
    (guessed, j) =>
      monitored[variableName(data.names[j])].reduce((sum, value) => sum + (value - guessed), 0) / rows,
  );
  const variance = columns.dispersion.reduce((least, value) => Math.min(least, value));
  return { centre, step: NODE_SPACING * Math.sqrt(variance) };
}

/** Microseconds for one component: on each row, and on each group. */
function loopCosts(problem: RegressionProblem): [row: number, group: number] {
  const { kind, family, data, model } = problem;
  if (family !== "normal") return [family === "binomial" ? 0.001 : 0, 0.012];
  if (kind !== "linear") return [0, 0.007];
  const censored =
    model.rounding === "censored"
      ? 1
      : data.lower.filter((from, row) => from < data.upper[row]).length / data.lower.length;
  return [0.001 * shareRead(problem) + 0.012 * censored, 0];
}

/** Effects are seen only through noise, so trajectories alone pass between their mixture's modes. */
export const canJump = ({ kind, model }: RegressionProblem): boolean =>
  kind === "linear" && model.variant === "parsimonious";

export function regressionStrategy(first: RegressionProblem): Strategy<RegressionProblem> {
  const { data } = first;
  const [rows, groups] = [data.lower.length, data.groups.length];
  return {
    observations: groups || rows,
    canJump: canJump(first),
    cost(problem) {
      const [perRow, perGroup] = loopCosts(problem);
      return (
        1 +
        0.0008 * data.names.length * (shareRead(problem) * rows + groups) +
        componentsOf(problem) * (0.1 + perRow * rows + perGroup * groups)
      );
    },
    tune: (problem, pilot) =>
      isExpanded(problem) ? { ...problem, expansion: expansionPoint(problem, pilot) } : problem,
    enlarge(problem) {
      const depth = problem.model.depth + 1;
      if (
        problem.depthGiven ||
        depth > limits.automaticDepth ||
        2 * componentsOf(problem) > limits.components
      )
        return undefined;
      return { job: { ...problem, model: { ...problem.model, depth } }, change: `at depth ${depth}` };
    },
  };
}
