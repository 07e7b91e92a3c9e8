import {
  type Controls,
  Crew,
  type LoadedExtensions,
  type RunState,
  type SamplingOptions,
  joinTables,
  newRun,
  runChains,
  splitSampling,
  withCheckpoints,
} from "@dsba/fit";
import { readDataset } from "./data/dataset";
import type { Rows } from "./data/frame";
import type { Specification } from "./data/response";
import { type RegressionModelOptions, splitModel } from "./model/options";
import { prepareRegression } from "./model/prepare";
import type { RegressionProblem } from "./model/problem";
import { distributionOf } from "./posterior/draws";
import { REGRESSION_KIND, RegressionPosterior } from "./posterior/posterior";
import { regressionFamily } from "./regression-family";
import { checkRegressionSize, regressionStrategy } from "./sampling/strategy";

export interface RegressOptions extends Specification, RegressionModelOptions, SamplingOptions {
  /** What errors call each row, such as its line in a file. By default rows count from 1. */
  readonly rowNumbers?: ArrayLike<number>;
}

/**
 * The posterior of a regression whose errors or random effects have any shape and a mean of exactly zero. Rows
 * with a missing value are skipped and counted. It samples until the chains converge; check `converged`.
 *
 * @example
 * const posterior = await regress(athletes, { formula: "bmi ~ lbm + sex", seed: 1 });
 * posterior.coefficients();
 */
export async function regress(table: Rows, options: RegressOptions): Promise<RegressionPosterior> {
  const { settings, controls, rest } = splitSampling({ ...options });
  const { formula, family, se, event, lower, upper, trials, rowNumbers, ...model } = rest;
  const specification = { formula, family, se, event, lower, upper, trials };
  const { file, extensions } = await splitModel(model);
  const problem = prepareRegression(
    readDataset(table, specification, rowNumbers),
    specification,
    file,
    extensions,
  );
  checkRegressionSize(problem, settings);
  return finishRegression(newRun(problem, regressionStrategy(problem), settings), extensions, controls);
}

/** Samples to the end of a run, which is also what its checkpoints hold. */
export function finishRegression(
  state: RunState<RegressionProblem>,
  extensions: LoadedExtensions,
  controls: Controls,
): Promise<RegressionPosterior> {
  const preview = () => {
    const recent = state.chains.each.flatMap(({ tables }) => tables.slice(-2));
    return recent.length > 0 ? distributionOf(state.chains.job, joinTables(recent)) : undefined;
  };
  return withCheckpoints(REGRESSION_KIND, state, controls, (onSegment) =>
    Crew.run(regressionFamily, extensions, { ...controls, chains: state.settings.chains }, async (crew) => {
      const strategy = regressionStrategy(state.chains.job);
      const { run, table } = await runChains(state, strategy, crew, (progress) =>
        onSegment({ ...progress, preview }),
      );
      // The record holds the problem itself, so the run's state need not.
      const finished = run.state as RunState<RegressionProblem>;
      const withoutJob = { ...finished, chains: { ...finished.chains, job: {} } };
      return new RegressionPosterior({
        problem: state.chains.job,
        columns: table.columns,
        run: { ...run, state: withoutJob },
      });
    }),
  );
}
