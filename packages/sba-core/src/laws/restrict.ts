import { InputError } from "../input-error";
import type { Law } from "../measure";
import { Conditional } from "./conditional";
import { ContinuousLaw } from "./continuous-law";
import type { Moments } from "./continuous-law";

class Restricted extends ContinuousLaw {
  constructor(
    readonly whole: Law,
    private readonly part: Conditional,
  ) {
    super();
  }
  get name(): string {
    return this.whole.name;
  }
  get parameters(): readonly number[] {
    return this.whole.parameters;
  }
  override get lower(): number {
    return this.part.lower;
  }
  override get upper(): number {
    return this.part.upper;
  }
  get mean(): number {
    return this.moments(this.lower, this.upper).barycenter;
  }
  get variance(): number {
    return this.moments(this.lower, this.upper).variance;
  }
  logDensity(x: number): number {
    return this.part.logDensity(x);
  }
  score(x: number): number {
    return this.whole.score(x);
  }
  logCdf(x: number): number {
    return this.part.logCdf(x);
  }
  logSurvival(x: number): number {
    return this.part.logSurvival(x);
  }
  quantile(p: number): number {
    return this.part.quantile(p);
  }
  upperQuantile(q: number): number {
    return this.part.upperQuantile(q);
  }
  protected moments(lower: number, upper: number): Moments {
    return this.whole.slice(lower, upper);
  }
  override toString(): string {
    const from = this.lower > this.whole.lower ? this.lower : "";
    const to = this.upper < this.whole.upper ? this.upper : "";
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
  const part = new Conditional(whole, from, to);
  if (!(part.logMass > -Infinity)) {
    throw new InputError(
      `${law} has no mass between ${lower} and ${upper}; choose a law that covers that range`,
      "law",
    );
  }
  return new Restricted(whole, part);
}
