import { BYTES_PER_COMPONENT } from "@dsba/location-scale";
import { type Differentiated, type NormalMixture, Workspace } from "@dsba/wasm-accel";
import { linearPredictor } from "../data/design";
import type { RegressionProblem } from "../model/problem";
import { expansionBytes } from "./expansion-tables";

/** A model's likelihood in the data's units, and the prior of any coordinates of its own. */
export interface Likelihood {
  /** How many coordinates of its own it has. Each is about standard normal in the posterior. */
  readonly dimension: number;
  /**
   * Adds to the gradients of the mixture's components and the coefficients, and writes that of log prior +
   * power·log likelihood in its own coordinates. It returns the log likelihood, at least if `withValue`.
   */
  evaluate(own: Differentiated, power: number, withValue: boolean): number;
  logPrior(own: Float64Array): number;
  /** The sd of a normal response within its group, where the model has one. */
  residualSd?(own: Float64Array): number;
}

/** What a likelihood is bound to: the components, and the coefficients less those of the quick fit. */
export interface Inputs {
  readonly workspace: Workspace;
  readonly normals: NormalMixture;
  readonly shift: Differentiated;
}

/** A workspace with room for a mixture of `components` and any likelihood of the problem. */
export function workspaceFor({ data, family, kind }: RegressionProblem, components: number): Workspace {
  const rows = data.lower.length + data.groups.length + 32;
  const sizes = new Int32Array(data.groups.length);
  if (family === "binomial") for (const g of data.group) sizes[g]++;
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  return new Workspace(
    8 * rows * (data.names.length + 16) +
      components * (2 * BYTES_PER_COMPONENT + 8 * largest) +
      (kind === "linear" ? expansionBytes(rows, data.names.length) : 0) +
      4096,
  );
}

export function allocateDifferentiated(workspace: Workspace, length: number): Differentiated {
  return { value: workspace.allocate(length), gradient: workspace.allocate(length) };
}

/** The linear predictor at the quick fit's coefficients. */
export const guessedPredictor = ({ data, guess }: RegressionProblem): Float64Array =>
  linearPredictor(data, guess.coefficients);
