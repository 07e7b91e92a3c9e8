import type { Law } from "../measure";
import { gammaConstant, HALF_LOG_TWO_PI, logGammaTail } from "../numerics/incomplete";
import { erfc, erfcinv } from "../numerics/stdlib";
import type { Moments } from "./continuous-law";
import { SymmetricLaw } from "./symmetric-law";

/** The standard normal quantile. */
export function probit(p: number): number {
  return -Math.SQRT2 * erfcinv(2 * p);
}

class Normal extends SymmetricLaw {
  get name(): string {
    return "normal";
  }
  get variance(): number {
    return this.scale * this.scale;
  }
  logDensity(x: number): number {
    const z = (x - this.location) / this.scale;
    return -0.5 * z * z - Math.log(this.scale) - HALF_LOG_TWO_PI;
  }
  score(x: number): number {
    return (this.location - x) / this.scale / this.scale;
  }
  protected standardCdf(z: number): number {
    return 0.5 * erfc(-z * Math.SQRT1_2);
  }
  protected standardLogCdf(z: number): number {
    if (z < -35) return logGammaTail(0.5, gammaConstant(0.5), 0.5 * z * z, true) - Math.LN2;
    return z > 0 ? Math.log1p(-this.standardCdf(-z)) : Math.log(this.standardCdf(z));
  }
  protected standardQuantile(p: number): number {
    return probit(p);
  }
  /** In standard units ∫ z φ = −[φ] and ∫ z² φ = mass − [z φ]. */
  protected moments(lower: number, upper: number, logMass: number): Moments {
    const a = (lower - this.location) / this.scale;
    const b = (upper - this.location) / this.scale;
    const atLower = Math.exp(-0.5 * a * a - HALF_LOG_TWO_PI - logMass);
    const atUpper = Math.exp(-0.5 * b * b - HALF_LOG_TWO_PI - logMass);
    const mean = atLower - atUpper;
    const variance = 1 + (atLower && (a - mean) * atLower) - (atUpper && (b - mean) * atUpper);
    return { barycenter: this.location + this.scale * mean, variance: this.variance * variance };
  }
}

/** The normal law with mean `mu` and standard deviation `sd`. */
export function normal(mu: number, sd: number): Law {
  return new Normal("normal", mu, "sd", sd);
}
