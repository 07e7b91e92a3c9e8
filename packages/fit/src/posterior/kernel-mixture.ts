import { links } from "@dsba/kernels";
import type { Law } from "@dsba/sba-core";
import type { Mixtures } from "./mixtures";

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
