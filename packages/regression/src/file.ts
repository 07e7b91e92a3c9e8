import {
  type ResumeOptions,
  checkpointKind,
  continuedRun,
  decodeFit,
  loadExtensions,
  reopenedRun,
  splitSampling,
  wrongKind,
} from "@dsba/fit";
import { REGRESSION_KIND, RegressionPosterior } from "./posterior/posterior";
import { checkProblem, checkRegressionRecord } from "./record-shape";
import type { RegressionProblem } from "./model/problem";
import { finishRegression } from "./regress";
import { checkRegressionSize } from "./sampling/strategy";

/** A posterior from a record that `decodeFit` returned. Its shape is checked. */
export function restoreRegression(content: unknown): RegressionPosterior {
  return new RegressionPosterior(checkRegressionRecord(content));
}

/** Reads what `posterior.toBytes()` wrote. */
export function loadRegression(bytes: Uint8Array | ArrayBuffer): RegressionPosterior {
  const { kind, content } = decodeFit(bytes);
  if (kind !== REGRESSION_KIND) throw wrongKind(kind, "a finished regression");
  return restoreRegression(content);
}

function storedRun(kind: string, content: unknown, draws: number | undefined) {
  if (kind === checkpointKind(REGRESSION_KIND)) {
    const state = continuedRun<RegressionProblem>(content, draws);
    checkProblem(state.chains.job);
    return state;
  }
  if (kind !== REGRESSION_KIND) throw wrongKind(kind, "a regression or its checkpoint");
  const { problem, columns, run } = checkRegressionRecord(content);
  const state = reopenedRun<RegressionProblem>(run, columns, draws ?? run.draws);
  state.chains.job = problem;
  return state;
}

/**
 * Continues a checkpoint, or a finished regression, to `draws` a chain. A run that was given `draws` ends with the
 * same draws as if it had been given this many and never stopped.
 */
export async function resumeRegression(
  bytes: Uint8Array | ArrayBuffer,
  options: ResumeOptions = {},
): Promise<RegressionPosterior> {
  const { controls, rest } = splitSampling(options);
  const { kind, content } = decodeFit(bytes);
  const state = storedRun(kind, content, options.draws);
  checkRegressionSize(state.chains.job, state.settings);
  return finishRegression(state, await loadExtensions(rest), controls);
}
