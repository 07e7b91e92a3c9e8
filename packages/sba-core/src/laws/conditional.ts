import type { Law, Tails } from "../measure";
import { invertTail } from "../numerics/invert-tail";
import { logIntervalProbability } from "./interval-probability";
import type { Measurable } from "./interval-probability";

/** The least a continuous distribution must offer to be conditioned on an interval. Every `Law` does. */
export type Distribution = Measurable & Pick<Law, "quantile" | "upperQuantile">;

/** A distribution given that it lies in (lower, upper]. It is usable when `logMass` is finite. */
export class Conditional implements Tails {
  /** The log probability of the interval under the whole distribution. */
  readonly logMass: number;
  private readonly below: number;
  private readonly above: number;
  private readonly mass: number;

  constructor(
    private readonly whole: Distribution,
    readonly lower: number,
    readonly upper: number,
  ) {
    this.logMass = logIntervalProbability(whole, lower, upper);
    this.below = lower === -Infinity ? 0 : whole.cdf(lower);
    this.above = upper === Infinity ? 0 : whole.survival(upper);
    this.mass = Math.exp(this.logMass);
  }

  logDensity(x: number): number {
    return x < this.lower || x > this.upper ? -Infinity : this.whole.logDensity(x) - this.logMass;
  }
  logCdf(x: number): number {
    return x >= this.upper
      ? 0
      : Math.min(0, logIntervalProbability(this.whole, this.lower, x) - this.logMass);
  }
  logSurvival(x: number): number {
    return x <= this.lower
      ? 0
      : Math.min(0, logIntervalProbability(this.whole, x, this.upper) - this.logMass);
  }
  cdf(x: number): number {
    return Math.exp(this.logCdf(x));
  }
  survival(x: number): number {
    return Math.exp(this.logSurvival(x));
  }
  quantile(p: number): number {
    return this.invert(p, false);
  }
  upperQuantile(q: number): number {
    return this.invert(q, true);
  }

  /** The whole distribution's quantile, refined when the mass asked for is lost beside the mass cut off. */
  private invert(p: number, fromAbove: boolean): number {
    if (!(p > 0 && p < 1) || this.mass < 1e-280) return invertTail(this, p, fromAbove);
    const below = this.below + (fromAbove ? 1 - p : p) * this.mass;
    const above = this.above + (fromAbove ? p : 1 - p) * this.mass;
    const x = below <= above ? this.whole.quantile(below) : this.whole.upperQuantile(above);
    const resolved = Math.min(p, 1 - p) * this.mass > 1e-6 * Math.min(below, above);
    return resolved ? Math.min(Math.max(x, this.lower), this.upper) : invertTail(this, p, fromAbove, x);
  }
}
