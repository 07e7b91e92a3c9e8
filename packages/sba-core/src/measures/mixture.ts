import { InputError } from "../input-error";
import { EMPTY_SLICE, firstMoment, joinSlices } from "../measure";
import type { Law, Measure, Slice } from "../measure";
import { invertTail } from "../numerics/invert-tail";
import { distinct } from "../numerics/search";
import { totalWeight } from "./weights";

/** A finite mixture. It has a `logDensity` when every component has one. */
export type Mixture = Measure & Partial<Pick<Law, "logDensity">>;

class FiniteMixture implements Mixture {
  readonly lower: number;
  readonly upper: number;
  readonly logDensity?: (x: number) => number;

  constructor(
    private readonly components: readonly Mixture[],
    private readonly weights: readonly number[],
  ) {
    this.lower = components.reduce((lower, component) => Math.min(lower, component.lower), Infinity);
    this.upper = components.reduce((upper, component) => Math.max(upper, component.upper), -Infinity);
    if (components.every((component) => component.logDensity)) this.logDensity = this.logSumOfDensities;
  }

  get mean(): number {
    return this.slice(-Infinity, Infinity).barycenter;
  }
  get variance(): number {
    return this.slice(-Infinity, Infinity).variance;
  }
  get atoms(): Float64Array | undefined {
    const atoms = this.components.flatMap((component) => Array.from(component.atoms ?? []));
    return atoms.length > 0 ? distinct(Float64Array.from(atoms).sort()) : undefined;
  }
  cdf(x: number): number {
    let sum = 0;
    for (let k = 0; k < this.weights.length; k++) sum += this.weights[k] * this.components[k].cdf(x);
    return x >= this.upper ? 1 : Math.min(sum, 1);
  }
  survival(x: number): number {
    let sum = 0;
    for (let k = 0; k < this.weights.length; k++) sum += this.weights[k] * this.components[k].survival(x);
    return x < this.lower ? 1 : Math.min(sum, 1);
  }
  quantile(p: number): number {
    return invertTail(this, p, false, this.logDensity && this.mean);
  }
  upperQuantile(q: number): number {
    return invertTail(this, q, true, this.logDensity && this.mean);
  }
  slice(lower: number, upper: number): Slice {
    let joined = EMPTY_SLICE;
    for (let k = 0; k < this.weights.length; k++) {
      const { mass, barycenter, variance } = this.components[k].slice(lower, upper);
      joined = joinSlices(joined, { mass: this.weights[k] * mass, barycenter, variance });
    }
    return joined;
  }
  partialMean(lower: number, upper: number): number {
    return firstMoment(this.slice(lower, upper));
  }
  toString(): string {
    return `the mixture of ${this.components.slice(0, 5).join(", ")}${this.components.length > 5 ? ", …" : ""}`;
  }

  private logSumOfDensities(x: number): number {
    let peak = -Infinity;
    let sum = 0;
    for (let k = 0; k < this.weights.length; k++) {
      const logDensity = this.components[k].logDensity?.(x) ?? NaN;
      if (logDensity > peak) {
        sum = sum * Math.exp(peak - logDensity) + this.weights[k];
        peak = logDensity;
      } else if (Math.abs(logDensity) !== Infinity) sum += this.weights[k] * Math.exp(logDensity - peak);
    }
    return peak + Math.log(sum);
  }
}

/** The mixture of any measures, with relative weights that are equal by default. Construction evaluates nothing. */
export function mixture(components: readonly Measure[], weights?: ArrayLike<number>): Mixture {
  if (components.length === 0)
    throw new InputError("the mixture has no components; give at least one", "components");
  const shares = weights ? Array.from(weights) : components.map(() => 1);
  const total = totalWeight(shares, components.length);
  return new FiniteMixture(
    components.filter((_, k) => shares[k] > 0),
    shares.filter((share) => share > 0).map((share) => share / total),
  );
}
