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
}
