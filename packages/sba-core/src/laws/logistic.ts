import type { Law } from "../measure";
import type { Moments } from "./continuous-law";
import { SymmetricLaw } from "./symmetric-law";

class Logistic extends SymmetricLaw {
  get name(): string {
    return "logistic";
  }
  get variance(): number {
    return (Math.PI * this.scale) ** 2 / 3;
  }
  logDensity(x: number): number {
    const decay = Math.abs(x - this.location) / this.scale;
    const sum = 1 + Math.exp(-decay);
    return -decay - Math.log(this.scale * sum * sum);
  }
  score(x: number): number {
    return Math.tanh((0.5 * (this.location - x)) / this.scale) / this.scale;
  }
  protected standardCdf(z: number): number {
    return 1 / (1 + Math.exp(-z));
  }
  protected standardLogCdf(z: number): number {
    return Math.min(z, 0) - Math.log1p(Math.exp(-Math.abs(z)));
  }
  protected standardQuantile(p: number): number {
    return Math.log(p / (1 - p));
  }
  /** ∫ t dF over t > |z| is |z| F(−|z|) + log(1 + e^−|z|). The variance needs a dilogarithm, so it is integrated. */
  protected moments(lower: number, upper: number, logMass: number): Moments {
    const beyond = (x: number): number => {
      if (!Number.isFinite(x)) return 0;
      const z = Math.abs(x - this.location) / this.scale;
      const odds = Math.exp(-z);
      return Math.exp(-z - logMass) * (z / (1 + odds) + (odds > 1e-17 ? Math.log1p(odds) / odds : 1));
    };
    return {
      barycenter: this.location + this.scale * (beyond(lower) - beyond(upper)),
      variance: this.integratedMoments(lower, upper).variance,
    };
  }
}

/** The logistic law with cdf 1 / (1 + exp(−(x − mu) / scale)). */
export function logistic(mu: number, scale: number): Law {
  return new Logistic("logistic", mu, "scale", scale);
}
