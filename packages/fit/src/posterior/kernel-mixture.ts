import { links } from "@dsba/kernels";
import { invertTail, type Law } from "@dsba/sba-core";
import type { Mixtures } from "./mixtures";

/** A Newton step is kept within about this multiple of 1 + |x|. */
const LONGEST_STEP = 1e6;

/** One draw without its point masses, Σ w_l k(· | θ_l, φ_l), in standard units. */
export class KernelMixture {
  readonly lower: number;
  readonly upper: number;
  private readonly laws: Law[] = [];
  private readonly weights: number[] = [];

  constructor({ kernel, draws }: Mixtures, index: number) {
    this.lower = links[kernel.support].lower;
    this.upper = links[kernel.support].upper;
    for (let at = index * draws.components; at < (index + 1) * draws.components; at++) {
      if (draws.weight[at] === 0) continue;
      this.laws.push(kernel.law(draws.atom[at], draws.dispersion[at]));
      this.weights.push(draws.weight[at]);
    }
  }

  cdf(x: number): number {
    if (x <= this.lower || x >= this.upper) return Number(x >= this.upper);
    const { laws, weights } = this;
    let sum = 0;
    for (let l = 0; l < laws.length; l++) sum += weights[l] * laws[l].cdf(x);
    return Math.min(1, sum);
  }

  survival(x: number): number {
    if (x <= this.lower || x >= this.upper) return Number(x <= this.lower);
    const { laws, weights } = this;
    let sum = 0;
    for (let l = 0; l < laws.length; l++) sum += weights[l] * laws[l].survival(x);
    return Math.min(1, sum);
  }

  logDensity(x: number): number {
    return this.logAverage("logDensity", x);
  }

  logCdf(x: number): number {
    return x <= this.lower || x >= this.upper ? Math.log(this.cdf(x)) : this.logAverage("logCdf", x);
  }

  logSurvival(x: number): number {
    return x <= this.lower || x >= this.upper
      ? Math.log(this.survival(x))
      : this.logAverage("logSurvival", x);
  }

  /**
   * The x with probability `tail` below it, or above it if `fromAbove`. Between narrow components the density is
   * all but 0 and Newton's method would leap out of reach, so the search sees a floor under it, in
   * proportion to the tail that it has just evaluated.
   */
  quantile(tail: number, fromAbove: boolean, start: number): number {
    let latest = tail;
    const floored = {
      lower: this.lower,
      upper: this.upper,
      cdf: (x: number) => (latest = this.cdf(x)),
      survival: (x: number) => (latest = this.survival(x)),
      logDensity: (x: number) =>
        Math.max(this.logDensity(x), Math.log(latest / LONGEST_STEP / (1 + Math.abs(x)))),
    };
    return invertTail(floored, tail, fromAbove, start);
  }

  /** E (X − x)₊ if `above`, else E (x − X)₊. */
  excess(x: number, above: boolean): number {
    return this.laws.reduce((sum, law, l) => {
      const { mass, barycenter } = above ? law.slice(x, Infinity) : law.slice(-Infinity, x);
      return mass > 0 ? sum + this.weights[l] * mass * Math.abs(barycenter - x) : sum;
    }, 0);
  }

  /** log Σ w_l·exp(term_l), carrying the largest term so far to keep the sum from underflowing. */
  private logAverage(method: "logDensity" | "logCdf" | "logSurvival", x: number): number {
    const { laws, weights } = this;
    let largest = -Number.MAX_VALUE;
    let sum = 0;
    for (let l = 0; l < laws.length; l++) {
      const term = laws[l][method](x);
      if (term <= largest) sum += weights[l] * Math.exp(term - largest);
      else {
        sum = sum * Math.exp(largest - term) + weights[l];
        largest = term;
      }
    }
    return largest + Math.log(sum);
  }
}
