import type { Target } from "@dsba/mcmc";
import type { MixturePosterior } from "./mixture-posterior";

/**
 * A path between the posteriors at depths n and n + 1. The deeper prior contains the shallower one: drop the last
 * level, and give each parent its left child's dispersion. So on the deeper coordinates
 *
 *   prior · L_n^(1 − power) · L_(n+1)^power
 *
 * has the evidence of depth n at power 0, and that of depth n + 1 at power 1. The two likelihoods are alike, so
 * this path is much shorter than one from the prior.
 */
export class DepthBridge implements Target {
  readonly dimension: number;
  /** log L_(n+1) − log L_n. */
  logLikelihood = 0;

  /** The deeper coordinate that each shallower one reads. */
  private readonly source: Int32Array;
  private readonly position: Float64Array;
  private readonly posteriorGradient: Float64Array;
  private readonly priorGradient: Float64Array;

  constructor(
    private readonly shallow: MixturePosterior,
    private readonly deep: MixturePosterior,
  ) {
    const [from, to] = [deep.mixture, shallow.mixture];
    const atoms = 2 ** to.model.depth;
    const perAtom = to.shareCount / atoms;
    this.dimension = deep.dimension;
    this.source = Int32Array.from({ length: to.dimension }, (_, i) => {
      if (i < to.array.dimension) return i;
      const [dispersion, share] = [i - to.array.dimension, i - to.firstShare];
      if (share < 0) return from.array.dimension + dispersion * (to.model.variant === "parsimonious" ? 2 : 1);
      return share < to.shareCount
        ? from.firstShare + 2 * share - (share % perAtom)
        : i + from.dimension - to.dimension;
    });
    [this.position, this.posteriorGradient, this.priorGradient] = [0, 1, 2].map(
      () => new Float64Array(to.dimension),
    );
  }

  logDensity(position: Float64Array, gradient: Float64Array, power: number): number {
    const { shallow, deep } = this;
    const logDensity = deep.logDensity(position, gradient, power);
    shallow.logDensity(this.project(position), this.posteriorGradient, 1 - power);
    this.addShallowLikelihood(gradient);
    this.logLikelihood = deep.logLikelihood - shallow.logLikelihood;
    return logDensity + (1 - power) * shallow.logLikelihood;
  }

  gradient(position: Float64Array, gradient: Float64Array, power: number): void {
    this.deep.gradient(position, gradient, power);
    this.shallow.gradient(this.project(position), this.posteriorGradient, 1 - power);
    this.addShallowLikelihood(gradient);
  }

  private project(position: Float64Array): Float64Array {
    const { source } = this;
    for (let i = 0; i < source.length; i++) this.position[i] = position[source[i]];
    return this.position;
  }

  private addShallowLikelihood(gradient: Float64Array): void {
    const { source, posteriorGradient, priorGradient } = this;
    this.shallow.mixture.backward(priorGradient, 0);
    for (let i = 0; i < source.length; i++) gradient[source[i]] += posteriorGradient[i] - priorGradient[i];
  }
}
