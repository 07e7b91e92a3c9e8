import type { Random } from "@dsba/random";

/**
 * A posterior on ℝ^d, as a sampler sees it: log prior + power · log likelihood. A plain log density is a
 * target with no likelihood part.
 */
export interface Target {
  readonly dimension: number;
  /** Writes the gradient and returns the log density. Outside the support it returns −∞ or NaN. */
  logDensity(position: Float64Array, gradient: Float64Array, power: number): number;
  /**
   * The gradient alone, where that is cheaper. It may be an approximation, so long as it depends on its
   * arguments only and `logDensity` writes the same one: the Metropolis step corrects for it.
   */
  gradient?(position: Float64Array, gradient: Float64Array, power: number): void;
  /** The untempered log likelihood at the last call of `logDensity`. Tempering needs it. */
  readonly logLikelihood?: number;
  readonly jumps?: Jumps;
}

/** Proposals that pass between modes, as trajectories cannot. Most may be void, and should then cost little. */
export interface Jumps {
  /** About how many gradients it costs to make and judge a proposal that is not void. */
  readonly cost: number;
  /** Sets the position from which proposals are made. */
  leave(position: Float64Array): void;
  /** Writes a proposal and returns log q(back) − log q(forth), with any Jacobian. It is −∞ or NaN for a void one. */
  propose(to: Float64Array, random: Random): number;
}
