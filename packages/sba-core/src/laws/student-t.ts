import type { Law } from "../measure";
import { betaConstant, logBetaTail, logPowerRatio } from "../numerics/incomplete";
import { invertTail } from "../numerics/invert-tail";
import { positive } from "./continuous-law";
import type { Moments } from "./continuous-law";
import { probit } from "./normal";
import { SymmetricLaw } from "./symmetric-law";

/** Beyond this |z| the tail is a pure power law to rounding, and z² may overflow. */
const POWER_TAIL = 1e100;

class StudentT extends SymmetricLaw {
  declare private readonly nu: number;
  declare private readonly constant: number;
  /** The log density at 0, in standard units. */
  declare private readonly logPeak: number;
  declare private standard: Law | undefined;

  constructor(nu: number, mu: number, scale: number) {
    super("student_t", mu, "scale", scale);
    this.nu = positive("student_t", "nu", nu);
    this.constant = betaConstant(nu / 2, 0.5);
    this.logPeak = this.constant + logPowerRatio(nu / 2, (nu + 1) / 2) + 0.5 * (1 + Math.log1p(1 / nu));
    this.standard = undefined;
  }
  get name(): string {
    return "student_t";
  }
  override get parameters(): readonly number[] {
    return [this.nu, this.location, this.scale];
  }
  override get mean(): number {
    return this.nu > 1 ? this.location : NaN;
  }
  get variance(): number {
    return this.nu > 2 ? (this.scale * this.scale * this.nu) / (this.nu - 2) : Infinity;
  }
  /** log(1 + z² / ν). */
  private logSpread(z: number): number {
    return Math.abs(z) > POWER_TAIL
      ? 2 * Math.log(Math.abs(z)) - Math.log(this.nu)
      : Math.log1p((z * z) / this.nu);
  }
  logDensity(x: number): number {
    return (
      this.logPeak -
      Math.log(this.scale) -
      0.5 * (this.nu + 1) * this.logSpread((x - this.location) / this.scale)
    );
  }
  score(x: number): number {
    const z = (x - this.location) / this.scale;
    return -(this.nu + 1) / (this.scale * (z + this.nu / z));
  }
  protected standardCdf(z: number): number {
    return Math.exp(this.standardLogCdf(z));
  }
  protected standardLogCdf(z: number): number {
    const { nu } = this;
    const logTail =
      Math.abs(z) > POWER_TAIL
        ? this.logPeak - 0.5 * (Math.log(nu) + nu * this.logSpread(z))
        : logBetaTail(nu / 2, 0.5, this.constant, nu / (nu + z * z), (z * z) / (nu + z * z)) - Math.LN2;
    return z > 0 ? Math.log1p(-Math.exp(logTail)) : logTail;
  }
  protected standardQuantile(p: number): number {
    if (p === 0.5) return 0;
    if (p > 0.5) return -this.standardQuantile(1 - p);
    const { nu } = this;
    const z = probit(p);
    const powerTail = -Math.sqrt(nu) * Math.exp((this.logPeak - 0.5 * Math.log(nu) - Math.log(p)) / nu);
    if (powerTail < -POWER_TAIL) return powerTail;
    this.standard ??= new StudentT(nu, 0, 1);
    return invertTail(this.standard, p, false, z * z > nu ? powerTail : z * (1 + (z * z + 1) / (4 * nu)));
  }
  /** With g = (ν + z²) f, ∫ z f = −[g] / (ν − 1) and ∫ z² f = (ν · mass − [z g]) / (ν − 2). */
  protected moments(lower: number, upper: number, logMass: number): Moments {
    const { nu } = this;
    const bounded = upper - lower < Infinity;
    if (nu <= 2 && bounded) return this.integratedMoments(lower, upper);
    if (nu <= 1) return { barycenter: lower + upper, variance: Infinity };
    const a = (lower - this.location) / this.scale;
    const b = (upper - this.location) / this.scale;
    const [atLower, atUpper] = [a, b].map(
      (z) => nu * Math.exp(this.logPeak - 0.5 * (nu - 1) * this.logSpread(z) - logMass),
    );
    const mean = (atLower - atUpper) / (nu - 1);
    const square = (nu + (atLower && a * atLower) - (atUpper && b * atUpper)) / (nu - 2);
    return {
      barycenter: this.location + this.scale * mean,
      variance: nu > 2 ? this.scale * this.scale * (square - mean * mean) : Infinity,
    };
  }
}

/** Student's t law with `nu` degrees of freedom. It has a mean when nu > 1 and a variance when nu > 2. */
export function studentT(nu: number, mu: number, scale: number): Law {
  return new StudentT(nu, mu, scale);
}
