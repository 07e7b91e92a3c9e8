import type { MixtureData, MixtureDraws, Units } from "@dsba/location-scale";
import type { ResolvedModel } from "./model/resolved-model";
import type { DataDescription } from "./observations/description";
import type { Run } from "./sampling/run";

/** What is settled before sampling starts. It is plain data, so it reaches workers and files. */
export interface Problem {
  /** Every default resolved; valid as a model file. */
  readonly model: ResolvedModel;
  readonly units: Units;
  /** The finest cells: one a distinct value, unless there are too many. The sampler merges them further. */
  readonly data: MixtureData;
  readonly description: DataDescription;
  /** Choices made for the user, in plain words. */
  readonly notes: readonly string[];
}

export interface Evidence {
  /** log p(y) in the data's units, and its Monte Carlo standard error. */
  readonly logEvidence: number;
  readonly se: number;
  /** From the smallest depth to the largest. */
  readonly depthProbability: readonly number[];
  readonly depthProbabilitySe: readonly number[];
}

/** A finished fit, as plain data: what a `Posterior` reads and a fit file stores. */
export interface FitRecord extends Problem {
  /** Chain after chain, `run.draws` from each. */
  readonly draws: MixtureDraws;
  readonly run: Run;
  /** How many cells the sampler read, and the sd across draws of the log-likelihood's error from merging. */
  readonly merging: { readonly cells: number; readonly error: number };
  readonly evidence?: Evidence;
}
