import type { Law } from "../measure";
import { gammaConstant, logComplement, logGammaTail, logPowerRatio } from "../numerics/incomplete";
import { invertTail } from "../numerics/invert-tail";
import { ContinuousLaw, positive, sizeBiasedMoments } from "./continuous-law";
import type { Moments } from "./continuous-law";
import { probit } from "./normal";

class Gamma extends ContinuousLaw {
  declare protected readonly shape: number;
  declare protected readonly rate: number;
  declare private readonly constant: number;

  constructor(shape: number, rate: number) {
    super();
    this.shape = shape;
    this.rate = rate;
    this.constant = gammaConstant(shape);
  }
  get name(): string {
    return "gamma";
  }
  get parameters(): readonly number[] {
    return [this.shape, this.rate];
  }
  override get lower(): number {
    return 0;
  }
  get mean(): number {
    return this.shape / this.rate;
  }
  get variance(): number {
    return this.mean / this.rate;
  }
  logDensity(x: number): number {
    const scaled = this.rate * x;
    if (x < 0 || scaled === Infinity) return -Infinity;
    if (scaled === 0) return this.shape === 1 ? Math.log(this.rate) : (1 - this.shape) * Infinity;
    return this.constant + logPowerRatio(this.shape, scaled) - Math.log(x);
  }
  score(x: number): number {
    return (this.shape === 1 ? 0 : (this.shape - 1) / x) - this.rate;
  }
  logCdf(x: number): number {
    return logGammaTail(this.shape, this.constant, this.rate * x, false);
  }
  logSurvival(x: number): number {
    return logGammaTail(this.shape, this.constant, this.rate * x, true);
  }
  quantile(p: number): number {
    return invertTail(this, p, false, this.guess(probit(p), Math.log(p)));
  }
  upperQuantile(q: number): number {
    return invertTail(this, q, true, this.guess(-probit(q), Math.log1p(-q)));
  }
  /** The larger of the Wilson–Hilferty cube and the quantile of the power law that bounds the cdf. */
  private guess(z: number, logP: number): number {
    const { shape } = this;
    const cube = (1 - 1 / (9 * shape) + z / (3 * Math.sqrt(shape))) ** 3;
    const power = Math.exp((logP + Math.log(shape) - this.constant) / shape - 1);
    return this.mean * Math.max(cube, power);
  }
  protected moments(lower: number, upper: number, logMass: number): Moments {
    const { shape, rate } = this;
    return sizeBiasedMoments(
      this,
      new Gamma(shape + 1, rate),
      new Gamma(shape + 2, rate),
      lower,
      upper,
      logMass,
    );
  }
}

class Exponential extends Gamma {
  override get name(): string {
    return "exponential";
  }
  override get parameters(): readonly number[] {
    return [this.rate];
  }
  override logDensity(x: number): number {
    return x < 0 ? -Infinity : Math.log(this.rate) - this.rate * x;
  }
  override cdf(x: number): number {
    return -Math.expm1(this.logSurvival(x));
  }
  override logCdf(x: number): number {
    return logComplement(this.logSurvival(x));
  }
  override logSurvival(x: number): number {
    return -this.rate * Math.max(x, 0);
  }
  override quantile(p: number): number {
    return p >= 0 ? -Math.log1p(-p) / this.rate : NaN;
  }
  override upperQuantile(q: number): number {
    return q <= 1 ? Math.abs(Math.log(q)) / this.rate : NaN;
  }
}

/** The gamma law with mean shape / rate. */
export function gamma(shape: number, rate: number): Law {
  return new Gamma(positive("gamma", "shape", shape), positive("gamma", "rate", rate));
}

/** The exponential law with mean 1 / rate. */
export function exponential(rate: number): Law {
  return new Exponential(1, positive("exponential", "rate", rate));
}
