import type { Law } from "../measure";
import { ContinuousLaw, positive, sizeBiasedMoments } from "./continuous-law";
import type { Moments } from "./continuous-law";
import { gamma } from "./gamma";
import { logIntervalProbability } from "./interval-probability";

class InvGamma extends ContinuousLaw {
  declare private readonly shape: number;
  declare private readonly scale: number;
  /** The law of 1 / X. */
  declare private readonly reciprocal: Law;

  constructor(shape: number, scale: number) {
    super();
    this.shape = positive("inv_gamma", "shape", shape);
    this.scale = positive("inv_gamma", "scale", scale);
    this.reciprocal = gamma(shape, scale);
  }
  get name(): string {
    return "inv_gamma";
  }
  get parameters(): readonly number[] {
    return [this.shape, this.scale];
  }
  override get lower(): number {
    return 0;
  }
  get mean(): number {
    return this.shape > 1 ? this.scale / (this.shape - 1) : Infinity;
  }
  get variance(): number {
    return this.shape > 2 ? this.mean ** 2 / (this.shape - 2) : Infinity;
  }
  logDensity(x: number): number {
    return x <= 0 || x === Infinity ? -Infinity : this.reciprocal.logDensity(1 / x) - 2 * Math.log(x);
  }
  score(x: number): number {
    return (this.scale / x - this.shape - 1) / x;
  }
  logCdf(x: number): number {
    return this.reciprocal.logSurvival(1 / Math.max(x, 0));
  }
  logSurvival(x: number): number {
    return this.reciprocal.logCdf(1 / Math.max(x, 0));
  }
  quantile(p: number): number {
    return 1 / this.reciprocal.upperQuantile(p);
  }
  upperQuantile(q: number): number {
    return 1 / this.reciprocal.quantile(q);
  }
  protected moments(lower: number, upper: number, logMass: number): Moments {
    const { shape, scale } = this;
    if (shape <= 2 && upper < Infinity) return this.integratedMoments(lower, upper);
    if (shape <= 1) return { barycenter: Infinity, variance: Infinity };
    const once = new InvGamma(shape - 1, scale);
    if (shape > 2)
      return sizeBiasedMoments(this, once, new InvGamma(shape - 2, scale), lower, upper, logMass);
    return {
      barycenter: this.mean * Math.exp(logIntervalProbability(once, lower, upper) - logMass),
      variance: Infinity,
    };
  }
}

/** The law of 1 / X for X ~ gamma(shape, rate = scale). It has a mean when shape > 1. */
export function invGamma(shape: number, scale: number): Law {
  return new InvGamma(shape, scale);
}
