import { type Settings, type Strategy, type Table, checkSize, limits } from "@dsba/fit";
import type { ExpansionPoint, RegressionProblem } from "../model/problem";
import { componentsOf, gradientCost, isExpanded } from "./cost";
import { FIRST_STEP } from "./expansion";
import { variableName } from "./variables";

/** Refuses a run whose draws would not fit in memory. */
export function checkRegressionSize(problem: RegressionProblem, settings: Settings): void {
  const { names, groups } = problem.data;
  checkSize(
    settings,
    3 * componentsOf(problem) + names.length + 9 + (problem.family === "normal" ? 0 : groups.length),
  );
}

/** Nodes are this many sds of the narrowest component apart. */
const NODE_SPACING = 0.3;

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

/** Moves the expansion off the quick fit. Annealed components will narrow, so its step does not grow. */
function recentre(problem: RegressionProblem, pilot: Table): RegressionProblem {
  const { centre, step } = expansionPoint(problem, pilot);
  return { ...problem, expansion: { centre, step: Math.min(step, problem.expansion?.step ?? FIRST_STEP) } };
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
    // An expansion holds once the likelihood is worth this many rows; before that, every gradient reads them all.
    leastAnnealed: isExpanded(first) ? 2 * data.names.length ** 2 : 0,
    cost: gradientCost,
    simplification:
      first.kind === "linear"
        ? "transform the response, or give a coarser --resolution"
        : "give a smaller --depth",
    tuneEarly: isExpanded(first) ? recentre : undefined,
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
