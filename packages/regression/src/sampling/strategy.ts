import { type Settings, type Strategy, checkSize, limits } from "@dsba/fit";
import type { RegressionProblem } from "../model/problem";

const componentsOf = ({ model }: RegressionProblem) => 2 ** model.depth * (model.dispersionAtoms ?? 1);

/** Refuses a run whose draws would not fit in memory. */
export function checkRegressionSize(problem: RegressionProblem, settings: Settings): void {
  const { names, groups } = problem.data;
  checkSize(
    settings,
    3 * componentsOf(problem) + names.length + 9 + (problem.family === "normal" ? 0 : groups.length),
  );
}

/** Microseconds for one component: on each row, and on each group. */
function loopCosts({ kind, family, data, model }: RegressionProblem): [row: number, group: number] {
  if (family !== "normal") return [family === "binomial" ? 0.001 : 0, 0.012];
  if (kind !== "linear") return [0, 0.007];
  const censored =
    model.rounding === "censored"
      ? 1
      : data.lower.filter((from, row) => from < data.upper[row]).length / data.lower.length;
  return [0.001 * Math.min(1, 0.25 + 1500 / data.lower.length) + 0.012 * censored, 0];
}

export function regressionStrategy({ data }: RegressionProblem): Strategy<RegressionProblem> {
  const [rows, groups] = [data.lower.length, data.groups.length];
  return {
    observations: groups || rows,
    cost(problem) {
      const [perRow, perGroup] = loopCosts(problem);
      return (
        1 +
        0.0008 * data.names.length * (rows + groups) +
        componentsOf(problem) * (0.1 + perRow * rows + perGroup * groups)
      );
    },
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
