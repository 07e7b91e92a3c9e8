import { links } from "@dsba/kernels";
import { logIntervalProbability } from "@dsba/sba-core";
import { toStandard } from "../model/units";
import { checkProbability } from "./arguments";
import { KernelMixture } from "./kernel-mixture";
import { componentsOf, continuousShare, fromStandard, meanOf, pileMass, type Mixtures } from "./mixtures";
import { sdOf, skewnessOf } from "./moments";

export interface PointMass {
  readonly value: number;
  readonly probability: number;
}

/** The density where no draw is needed for it: 0 outside the support and NaN on a bound. `x` is in standard units. */
export function densityOffSupport({ kernel }: Mixtures, x: number): number | undefined {
  const { lower, upper } = links[kernel.support];
  if (x > lower && x < upper) return undefined;
  return Number.isFinite(x) && (x === lower || x === upper) ? NaN : 0;
}

/**
 * One draw of the distribution, in the data's units: Σ_j π_j δ(v_j) + Σ_l w_l k(· | θ_l, φ_l), where the π and
 * the w together sum to 1.
 */
export class Draw {
  private readonly share: number;
  private built: KernelMixture | undefined;

  constructor(
    private readonly mixtures: Mixtures,
    readonly index: number,
  ) {
    this.share = continuousShare(mixtures, index);
  }

  /** θ, ascending. In the general variant each atom stands once for each dispersion atom. */
  get atoms(): number[] {
    return this.weighted("atoms");
  }

  get weights(): number[] {
    return this.weighted("weights");
  }

  /** φ: a variance for the normal kernel, a shape for gamma and a precision for beta. */
  get dispersions(): number[] {
    return this.weighted("dispersions");
  }

  get piles(): PointMass[] {
    const { piles, draws } = this.mixtures;
    return piles.map((value, j) => ({ value, probability: draws.pileWeight[this.index * piles.length + j] }));
  }

  get depth(): number {
    return this.mixtures.draws.depth[this.index];
  }

  get mean(): number {
    return meanOf(this.mixtures, this.index);
  }

  get sd(): number {
    return sdOf(this.mixtures, this.index);
  }

  get skewness(): number {
    return skewnessOf(this.mixtures, this.index);
  }

  /** The density of what is not a point mass, which integrates to 1 − Σπ. */
  density(y: number): number {
    return densityOffSupport(this.mixtures, this.standard(y)) ?? Math.exp(this.logDensity(y));
  }

  /** P(Y ≤ y). */
  cdf(y: number): number {
    return Math.min(1, this.share * this.tail(y, false) + pileMass(this.mixtures, this.index, -Infinity, y));
  }

  /** P(Y > y). */
  survival(y: number): number {
    return Math.min(1, this.share * this.tail(y, true) + pileMass(this.mixtures, this.index, y, Infinity));
  }

  /** density / survival, finite even where both underflow. */
  hazard(y: number): number {
    const edge = densityOffSupport(this.mixtures, this.standard(y));
    if (edge !== undefined) return edge / this.survival(y);
    return Math.exp(this.logDensity(y) - this.logProbability(y, Infinity));
  }

  /** log P(lower < Y ≤ upper), accurate in both tails. */
  logProbability(lower: number, upper: number): number {
    const [a, b] = [this.standard(lower), this.standard(upper)];
    const logMass =
      logIntervalProbability(this.continuous, Math.min(a, b), Math.max(a, b)) + Math.log(this.share);
    const piled = pileMass(this.mixtures, this.index, lower, upper);
    return piled > 0 ? Math.min(0, Math.log(piled + Math.exp(logMass))) : logMass;
  }

  /**
   * The smallest y with cdf(y) ≥ p.
   *
   * @param near A value close to the answer, which shortens the search.
   */
  quantile(p: number, near = this.mean): number {
    checkProbability(p);
    const { units } = this.mixtures;
    let below = 0;
    let above = 0;
    for (const { value, probability } of p > 0 && p < 1 ? this.piles : []) {
      const reached = this.cdf(value);
      if (p > reached) below += probability;
      else if (p > reached - probability) return value;
      else above += probability;
    }
    const fromAbove = p > 0.5;
    const tail = Math.min(1, Math.max(0, (fromAbove ? 1 - p - above : p - below) / this.share));
    return fromStandard(
      units,
      this.continuous.quantile(tail, fromAbove === units.scale > 0, this.standard(near)),
    );
  }

  /**
   * The mean of the quantiles above p, q + E(Y − q)₊ / (1 − p) with q the p-quantile, or with `tail: "lower"` of
   * those below p. This form also holds when q is a point mass (Rockafellar and Uryasev, 2002).
   */
  expectedShortfall(p: number, tail: "upper" | "lower" = "upper"): number {
    const [sign, mass] = tail === "upper" ? [1, 1 - checkProbability(p)] : [-1, checkProbability(p)];
    if (mass === 1) return this.mean;
    const q = this.quantile(p);
    if (mass === 0) return q;
    const { scale } = this.mixtures.units;
    let excess = this.share * Math.abs(scale) * this.continuous.excess(this.standard(q), sign * scale > 0);
    for (const { value, probability } of this.piles) excess += probability * Math.max(0, sign * (value - q));
    return q + (sign * excess) / mass;
  }

  private get continuous(): KernelMixture {
    return (this.built ??= new KernelMixture(this.mixtures, this.index));
  }

  private standard(y: number): number {
    return toStandard(this.mixtures.units, y);
  }

  private logDensity(y: number): number {
    return (
      this.continuous.logDensity(this.standard(y)) +
      Math.log(this.share / Math.abs(this.mixtures.units.scale))
    );
  }

  private tail(y: number, above: boolean): number {
    const x = this.standard(y);
    return above === this.mixtures.units.scale > 0 ? this.continuous.survival(x) : this.continuous.cdf(x);
  }

  /** Leaves out the components of zero weight that pad a shallow draw. */
  private weighted(key: "atoms" | "weights" | "dispersions"): number[] {
    const components = componentsOf(this.mixtures, this.index);
    return components[key].filter((_, l) => components.weights[l] > 0);
  }
}
