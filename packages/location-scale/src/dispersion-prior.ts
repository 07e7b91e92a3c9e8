import type { Kernel } from "@dsba/kernels";
import type { Random } from "@dsba/random";
import { type Law, restrict } from "@dsba/sba-core";
import { type Bounds, boundsOf } from "./bounds";
import type { MixtureModel } from "./model";

/** The prior of the coordinates s = log τ, in standard units, which start at `first` in a position. */
export interface DispersionPrior {
  /** The number of s, and one more if the rate β has a coordinate, log β, after them. */
  readonly dimension: number;
  /** Where a law with a bounded support confines the coordinates. */
  readonly bounds: Bounds | undefined;
  /** Up to a constant. `exponentials` is e^position. */
  logDensity(position: Float64Array, exponentials: Float64Array): number;
  writeGradient(exponentials: Float64Array, gradient: Float64Array): void;
  draw(random: Random, position: Float64Array): void;
  /** Sets every s near `logPrecision`, or as near as the prior allows. */
  start(logPrecision: number, position: Float64Array): void;
}

export function dispersionPrior(
  { dispersion, kernel, units }: MixtureModel,
  first: number,
  count: number,
): DispersionPrior {
  const unit = Math.abs(units.scale) ** kernel.dispersionUnit;
  if (!("precisionShape" in dispersion))
    return independent(restrict(dispersion, 0, Infinity), kernel, unit, first, count);
  const rate = restrict(dispersion.rate, 0, Infinity);
  return hierarchical(dispersion.precisionShape, rate, unit ** kernel.precisionPower, first, count);
}

/** The log density of log(value), and its derivative, for a law on the positive line. */
function logScaleLaw(law: Law) {
  return {
    logDensity: (value: number) => law.logDensity(value) + Math.log(value),
    score: (value: number) => law.score(value) * value + 1,
    clamp: (value: number) => Math.min(Math.max(value, law.quantile(0.01)), law.upperQuantile(0.01)),
  };
}

/** Each φ = unit·τ^precisionPower is an independent draw from `law`. */
function independent(
  law: Law,
  { precisionPower }: Kernel,
  unit: number,
  first: number,
  count: number,
): DispersionPrior {
  const end = first + count;
  const { logDensity, score, clamp } = logScaleLaw(law);
  const toDispersion = (precision: number) => (precisionPower > 0 ? unit * precision : unit / precision);
  const toCoordinate = (dispersion: number) => precisionPower * Math.log(dispersion / unit);
  return {
    dimension: count,
    bounds: boundsOf(first, end, [law.lower, law.upper].map(toCoordinate)),
    logDensity(_position, exponentials) {
      let sum = 0;
      for (let i = first; i < end; i++) sum += logDensity(toDispersion(exponentials[i]));
      return sum;
    },
    writeGradient(exponentials, gradient) {
      for (let i = first; i < end; i++) gradient[i] = precisionPower * score(toDispersion(exponentials[i]));
    },
    draw(random, position) {
      for (let i = first; i < end; i++) position[i] = toCoordinate(law.quantile(random.uniform()));
    },
    start(logPrecision, position) {
      position.fill(toCoordinate(clamp(toDispersion(Math.exp(logPrecision)))), first, end);
    },
  };
}

/**
 * unit·τ ~ Gamma(shape, rate β) and β ~ `rate`. A Gamma(a₀, b₀) rate integrates out, leaving
 * shape·Σs − (count·shape + a₀)·log(b₀ + unit·Στ).
 */
function hierarchical(shape: number, rate: Law, unit: number, first: number, count: number): DispersionPrior {
  const end = first + count;
  const conjugate = rate.name === "gamma" && rate.lower === 0 && rate.upper === Infinity;
  const [rateShape, rateRate] = rate.parameters;
  const { logDensity, score, clamp } = logScaleLaw(rate);
  const total = (values: Float64Array) => {
    let sum = 0;
    for (let i = first; i < end; i++) sum += values[i];
    return sum;
  };
  return {
    dimension: conjugate ? count : count + 1,
    bounds: boundsOf(
      end,
      end + 1,
      [rate.lower, rate.upper].map((beta) => Math.log(unit * beta)),
    ),
    logDensity(position, exponentials) {
      const common = shape * total(position);
      if (conjugate)
        return common - (count * shape + rateShape) * Math.log(rateRate / unit + total(exponentials));
      const beta = exponentials[end];
      return common + count * shape * position[end] - beta * total(exponentials) + logDensity(beta / unit);
    },
    writeGradient(exponentials, gradient) {
      const sum = total(exponentials);
      const beta = conjugate ? (count * shape + rateShape) / (rateRate / unit + sum) : exponentials[end];
      for (let i = first; i < end; i++) gradient[i] = shape - beta * exponentials[i];
      if (!conjugate) gradient[end] = count * shape - beta * sum + score(beta / unit);
    },
    draw(random, position) {
      const logBeta = Math.log(unit * rate.quantile(random.uniform()));
      for (let i = first; i < end; i++) position[i] = random.logGamma(shape) - logBeta;
      if (!conjugate) position[end] = logBeta;
    },
    start(logPrecision, position) {
      position.fill(logPrecision, first, end);
      if (!conjugate) position[end] = Math.log(unit * clamp((shape * Math.exp(-logPrecision)) / unit));
    },
  };
}
