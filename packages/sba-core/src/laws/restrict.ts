import { InputError } from "../input-error";
import type { Law } from "../measure";
import { invertTail } from "../numerics/invert-tail";
import { pointAt } from "../numerics/quantile-moments";
import { ContinuousLaw } from "./continuous-law";
import type { Moments } from "./continuous-law";
import { logIntervalProbability } from "./interval-probability";

class Restricted extends ContinuousLaw {
  private readonly below: number;
  private readonly above: number;
  private readonly mass: number;

  constructor(
    readonly whole: Law,
    private readonly from: number,
    private readonly to: number,
    private readonly logMass: number,
  ) {
    super();
    this.below = whole.cdf(from);
    this.above = whole.survival(to);
    this.mass = Math.exp(logMass);
  }
  get name(): string {
    return this.whole.name;
  }
  get parameters(): readonly number[] {
    return this.whole.parameters;
  }
  override get lower(): number {
    return this.from;
  }
  override get upper(): number {
    return this.to;
  }
  get mean(): number {
    return this.moments(this.from, this.to, 0).barycenter;
  }
  get variance(): number {
    return this.moments(this.from, this.to, 0).variance;
  }
  logDensity(x: number): number {
    return x < this.from || x > this.to ? -Infinity : this.whole.logDensity(x) - this.logMass;
  }
  score(x: number): number {
    return this.whole.score(x);
  }
  logCdf(x: number): number {
    return x >= this.to ? 0 : Math.min(0, logIntervalProbability(this.whole, this.from, x) - this.logMass);
  }
  logSurvival(x: number): number {
    return x <= this.from ? 0 : Math.min(0, logIntervalProbability(this.whole, x, this.to) - this.logMass);
  }
  override quantile(p: number): number {
    return this.invert(p, false);
  }
  override upperQuantile(q: number): number {
    return this.invert(q, true);
  }
  /** The whole law's quantile, refined when the mass asked for is lost in rounding beside the mass cut off. */
  private invert(p: number, fromAbove: boolean): number {
    if (!(p > 0 && p < 1) || this.mass < 1e-280) return invertTail(this, p, fromAbove);
    const below = this.below + (fromAbove ? 1 - p : p) * this.mass;
    const above = this.above + (fromAbove ? p : 1 - p) * this.mass;
    const x = pointAt(this.whole, below, above);
    const resolved = Math.min(p, 1 - p) * this.mass > 1e-4 * Math.min(below, above);
    return resolved ? Math.min(Math.max(x, this.from), this.to) : invertTail(this, p, fromAbove, x);
  }
  protected override moments(lower: number, upper: number, logMass: number): Moments {
    if (this.mass > 1e-280) return this.whole.slice(lower, upper);
    return super.moments(lower, upper, logMass);
  }
  override toString(): string {
    const from = this.from > this.whole.lower ? this.from : "";
    const to = this.to < this.whole.upper ? this.to : "";
    return `${this.whole} T[${from}, ${to}]`;
  }
}

/**
 * The law conditioned on lying between `lower` and `upper`, written `normal(0, 1) T[0, ]` as in Stan.
 * A law already inside the interval is returned as it is.
 */
export function restrict(law: Law, lower: number, upper: number): Law {
  if (lower <= law.lower && upper >= law.upper) return law;
  const whole = law instanceof Restricted ? law.whole : law;
  const from = Math.max(lower, law.lower);
  const to = Math.min(upper, law.upper);
  const logMass = from < to ? logIntervalProbability(whole, from, to) : -Infinity;
  if (!(logMass > -Infinity)) {
    throw new InputError(
      `${law} has no mass between ${lower} and ${upper}; choose a law that covers that range`,
      "law",
    );
  }
  return new Restricted(whole, from, to, logMass);
}
