import type { Law } from "../measure";
import { ContinuousLaw, finite, positive, sizeBiasedMoments } from "./continuous-law";
import type { Moments } from "./continuous-law";
import { normal } from "./normal";

class Lognormal extends ContinuousLaw {
  /** The law of log X. */
  declare private readonly logarithm: Law;

  constructor(mu: number, sigma: number) {
    super();
    this.logarithm = normal(finite("lognormal", "mu", mu), positive("lognormal", "sigma", sigma));
  }
  get name(): string {
    return "lognormal";
  }
  get parameters(): readonly number[] {
    return this.logarithm.parameters;
  }
  override get lower(): number {
    return 0;
  }
  get mean(): number {
    return Math.exp(this.logarithm.mean + this.logarithm.variance / 2);
  }
  get variance(): number {
    return this.mean ** 2 * Math.expm1(this.logarithm.variance);
  }
  logDensity(x: number): number {
    const logX = Math.log(x);
    return x <= 0 ? -Infinity : this.logarithm.logDensity(logX) - logX;
  }
  score(x: number): number {
    return (this.logarithm.score(Math.log(x)) - 1) / x;
  }
  override cdf(x: number): number {
    return this.logarithm.cdf(Math.log(Math.max(x, 0)));
  }
  override survival(x: number): number {
    return this.logarithm.survival(Math.log(Math.max(x, 0)));
  }
  logCdf(x: number): number {
    return this.logarithm.logCdf(Math.log(Math.max(x, 0)));
  }
  logSurvival(x: number): number {
    return this.logarithm.logSurvival(Math.log(Math.max(x, 0)));
  }
  quantile(p: number): number {
    return Math.exp(this.logarithm.quantile(p));
  }
  upperQuantile(q: number): number {
    return Math.exp(this.logarithm.upperQuantile(q));
  }
  protected moments(lower: number, upper: number, logMass: number): Moments {
    const [mu, sigma] = this.parameters;
    const once = new Lognormal(mu + sigma * sigma, sigma);
    return sizeBiasedMoments(this, once, new Lognormal(mu + 2 * sigma * sigma, sigma), lower, upper, logMass);
  }
}

/** The law of exp(X) for X ~ normal(mu, sigma). */
export function lognormal(mu: number, sigma: number): Law {
  return new Lognormal(mu, sigma);
}
