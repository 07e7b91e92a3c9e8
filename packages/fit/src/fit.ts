import { densityFamily } from "./density-family";
import { type DensityRun, checkDensitySize, sampleDensity } from "./density/sample-density";
import { type LoadedExtensions, kernelOf } from "./model/extensions";
import { mixtureModel } from "./model/mixture-model";
import { checkReach } from "./model/reach";
import type { Observations } from "./observations/observations";
import { DENSITY_KIND, type Posterior } from "./posterior/posterior";
import { type PrepareOptions, prepare } from "./prepare";
import { withCheckpoints } from "./sampling/checkpoint";
import { Crew } from "./sampling/crew";
import type { SamplingOptions } from "./sampling/run";
import { type Controls, type Settings, checkSize, splitSampling } from "./sampling/settings";

export interface FitOptions extends PrepareOptions, SamplingOptions {
  /** Also estimate the log evidence. A random depth always does. */
  readonly evidence?: boolean;
}

/**
 * The posterior of a density. With no options it chooses the support, kernel and priors from the data, and
 * samples until the chains converge; check `converged` on the result.
 *
 * @example
 * const posterior = await fit(scores, { mean: 664.7, seed: 1 });
 * posterior.density([500, 600, 700]);
 */
export async function fit(observations: Observations, options: FitOptions = {}): Promise<Posterior> {
  const { settings, controls, rest } = splitSampling(options);
  const { fitting, extensions } = await beginDensity(observations, rest, settings);
  return finishDensity(fitting, extensions, controls);
}

/** Reads the data and settles the model. */
export async function beginDensity(
  observations: Observations,
  { evidence = false, ...options }: Omit<FitOptions, keyof SamplingOptions>,
  settings: Settings,
): Promise<{ fitting: DensityRun; extensions: LoadedExtensions }> {
  // A request that is too large at the default depth is refused before the data are read.
  if (options.depth === undefined) checkSize(settings, 61);
  const { problem, extensions, depthGiven } = await prepare(observations, options);
  if (problem.model.piles.length === 0) checkReach(mixtureModel(problem, 1, extensions), problem.description);
  const fitting = {
    problem,
    depthGiven,
    settings,
    wantsEvidence: evidence || typeof problem.model.depth !== "number",
  };
  checkDensitySize(fitting);
  return { fitting, extensions };
}

export function finishDensity(
  fitting: DensityRun,
  extensions: LoadedExtensions,
  controls: Controls,
): Promise<Posterior> {
  const kernel = kernelOf(fitting.problem.model.kernel, extensions);
  return withCheckpoints(DENSITY_KIND, fitting, controls, (onSegment) =>
    Crew.run(densityFamily, extensions, { ...controls, chains: fitting.settings.chains }, (crew) =>
      sampleDensity(fitting, kernel, crew, onSegment),
    ),
  );
}
