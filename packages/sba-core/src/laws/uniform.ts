import { InputError } from "../input-error";
import type { Law } from "../measure";
import { ContinuousLaw, finite } from "./continuous-law";
import type { Moments } from "./continuous-law";

class Uniform extends ContinuousLaw {
  declare private readonly a: number;
  declare private readonly b: number;

  constructor(a: number, b: number) {
    super();
    this.a = finite("uniform", "a", a);
    this.b = finite("uniform", "b", b);
    if (!(a < b)) throw new InputError(`uniform: a is ${a} and b is ${b}; give a < b`, "b");
  }
  get name(): string {
    return "uniform";
  }
  get parameters(): readonly number[] {
    return [this.a, this.b];
  }
  override get lower(): number {
    return this.a;
  }
  override get upper(): number {
    return this.b;
  }
  get mean(): number {
    return this.moments(this.a, this.b).barycenter;
  }
  get variance(): number {
    return this.moments(this.a, this.b).variance;
  }
  logDensity(x: number): number {
    return x < this.a || x > this.b ? -Infinity : -Math.log(this.b - this.a);
  }
  score(): number {
    return 0;
  }
  override cdf(x: number): number {
    return Math.min(Math.max((x - this.a) / (this.b - this.a), 0), 1);
  }
  override survival(x: number): number {
    return Math.min(Math.max((this.b - x) / (this.b - this.a), 0), 1);
  }
  logCdf(x: number): number {
    return Math.log(this.cdf(x));
  }
  logSurvival(x: number): number {
    return Math.log(this.survival(x));
  }
  quantile(p: number): number {
    if (p > 0.5) return this.upperQuantile(1 - p);
    return p >= 0 ? this.a + p * (this.b - this.a) : NaN;
  }
  upperQuantile(q: number): number {
    if (q > 0.5) return this.quantile(1 - q);
    return q >= 0 ? this.b - q * (this.b - this.a) : NaN;
  }
  protected moments(lower: number, upper: number): Moments {
    return { barycenter: lower / 2 + upper / 2, variance: (upper - lower) ** 2 / 12 };
  }
}

/** The uniform law on [a, b]. */
export function uniform(a: number, b: number): Law {
  return new Uniform(a, b);
}
