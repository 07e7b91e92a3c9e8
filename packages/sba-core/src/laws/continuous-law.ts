import { InputError } from "../input-error";
import { EMPTY_SLICE, firstMoment } from "../measure";
import type { Law, Slice } from "../measure";
import { tanhSinh } from "../numerics/tanh-sinh";
import { Conditional } from "./conditional";
import { flatInterval, logIntervalProbability } from "./interval-probability";

export type Moments = Omit<Slice, "mass">;

/** Returns a law's parameter once it is known to be finite. */
export function finite(law: string, parameter: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new InputError(`${law}: ${parameter} is ${value}; give a finite number`, parameter);
}

/** Returns a law's parameter once it is known to be positive and finite. */
export function positive(law: string, parameter: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw new InputError(`${law}: ${parameter} is ${value}; give a positive, finite number`, parameter);
}

/**
 * What the named laws share. A law supplies its density, log tails, quantiles and conditional
 * moments. Fields are `declare`d so that construction is a few plain stores.
 */
export abstract class ContinuousLaw implements Law {
  abstract get name(): string;
  abstract get parameters(): readonly number[];
  abstract get mean(): number;
  abstract get variance(): number;
  abstract logDensity(x: number): number;
  abstract score(x: number): number;
  abstract logCdf(x: number): number;
  abstract logSurvival(x: number): number;
  abstract quantile(p: number): number;
  abstract upperQuantile(q: number): number;

  get lower(): number {
    return -Infinity;
  }
  get upper(): number {
    return Infinity;
  }
  cdf(x: number): number {
    return Math.exp(this.logCdf(x));
  }
  survival(x: number): number {
    return Math.exp(this.logSurvival(x));
  }

  slice(from: number, to: number): Slice {
    const lower = Math.max(from, this.lower);
    const upper = Math.min(to, this.upper);
    if (!(lower < upper)) return EMPTY_SLICE;
    if (lower === this.lower && upper === this.upper)
      return { mass: 1, barycenter: this.mean, variance: this.variance };
    const flat = flatInterval(this, lower, upper);
    if (flat) return { mass: Math.exp(flat.logMass), barycenter: flat.barycenter, variance: flat.variance };
    const logMass = logIntervalProbability(this, lower, upper);
    if (logMass === -Infinity) return EMPTY_SLICE;
    const { barycenter, variance } = this.moments(lower, upper, logMass);
    return {
      mass: Math.exp(logMass),
      barycenter: Math.min(Math.max(barycenter, lower), upper),
      variance: Math.min(Math.max(variance, 0), (upper - lower) ** 2 / 4),
    };
  }
  partialMean(lower: number, upper: number): number {
    return firstMoment(this.slice(lower, upper));
  }
  toString(): string {
    return `${this.name}(${this.parameters.join(", ")})`;
  }

  /** The conditional mean and variance of an interval inside the support. */
  protected abstract moments(lower: number, upper: number, logMass: number): Moments;

  /** The same by quadrature, as ∫ Q(u) du and ∫ (Q(u) − mean)² du, where there is no closed form. */
  protected integratedMoments(lower: number, upper: number): Moments {
    const part = new Conditional(this, lower, upper);
    const median = part.quantile(0.5);
    const [first, second] = tanhSinh(
      (u, complement, values) => {
        values[0] = (u <= complement ? part.quantile(u) : part.upperQuantile(complement)) - median;
        values[1] = values[0] * values[0];
      },
      2,
      1e-9,
    );
    return { barycenter: median + first, variance: second - first * first };
  }
}

/**
 * Conditional moments of a positive law from its size-biased laws, whose densities are proportional to
 * x f(x) and x² f(x): ∫ xᵏ dG over an interval is E[Xᵏ] times the k-th one's probability of it.
 */
export function sizeBiasedMoments(
  law: Law,
  once: Law,
  twice: Law,
  lower: number,
  upper: number,
  logMass: number,
): Moments {
  const logOnce = logIntervalProbability(once, lower, upper);
  const barycenter = law.mean * Math.exp(logOnce - logMass);
  // E[X² | interval] / E[X | interval] is the barycenter under the first size-biased law.
  const biasedBarycenter = once.mean * Math.exp(logIntervalProbability(twice, lower, upper) - logOnce);
  return { barycenter, variance: barycenter * (biasedBarycenter - barycenter) };
}
