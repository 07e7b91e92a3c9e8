import { InputError } from "../input-error";
import { EMPTY_SLICE, firstMoment, joinSlices } from "../measure";
import type { Measure, Slice } from "../measure";
import { nextDown, nextUp } from "../numerics/neighbours";
import { countAtMost, distinct } from "../numerics/search";
import { sliceTree } from "./slice-tree";
import { totalWeight } from "./weights";

/** A measure on finitely many points. */
export interface DiscreteMeasure extends Measure {
  /** Distinct and increasing. */
  readonly atoms: Float64Array;
  /** Positive, with sum 1. */
  readonly weights: Float64Array;
}

/** Atoms to a leaf of the slice tree. */
const BLOCK = 32;
/** Squares of larger values could overflow. */
const MAX_VALUE = 1e150;

class Discrete implements DiscreteMeasure {
  readonly lower: number;
  readonly upper: number;
  readonly mean: number;
  readonly variance: number;
  private readonly blocks: (from: number, to: number) => Slice;
  private tails?: { below: Float64Array; above: Float64Array };

  /** `counts` are relative weights, left unnormalised so that whole numbers add exactly. */
  constructor(
    readonly atoms: Float64Array,
    private readonly counts: Float64Array,
    private readonly total: number,
  ) {
    this.lower = atoms[0];
    this.upper = atoms[atoms.length - 1];
    const length = Math.floor(atoms.length / BLOCK);
    this.blocks = sliceTree(
      Array.from({ length }, (_, block) => this.scan(block * BLOCK, (block + 1) * BLOCK)),
    );
    ({ barycenter: this.mean, variance: this.variance } = this.slice(-Infinity, Infinity));
  }

  get weights(): Float64Array {
    return this.counts.map((count) => count / this.total);
  }
  cdf(x: number): number {
    return Number.isNaN(x) ? x : this.tailSums().below[countAtMost(this.atoms, x)];
  }
  survival(x: number): number {
    return Number.isNaN(x) ? x : this.tailSums().above[this.atoms.length - countAtMost(this.atoms, x)];
  }
  quantile(p: number): number {
    if (!(p >= 0 && p < 1)) return p === 1 ? this.upper : NaN;
    return this.atoms[Math.max(0, countAtMost(this.tailSums().below, nextDown(p)) - 1)];
  }
  upperQuantile(q: number): number {
    if (!(q >= 0 && q <= 1)) return NaN;
    return this.atoms[Math.max(0, this.atoms.length - countAtMost(this.tailSums().above, q))];
  }

  slice(lower: number, upper: number): Slice {
    const from = countAtMost(this.atoms, lower);
    const to = countAtMost(this.atoms, upper);
    if (to <= from) return EMPTY_SLICE;
    if (to === from + 1)
      return { mass: this.counts[from] / this.total, barycenter: this.atoms[from], variance: 0 };
    const { mass, barycenter, variance } = this.range(from, to);
    return { mass: mass / this.total, barycenter: this.settle(barycenter, variance, from, to), variance };
  }
  partialMean(lower: number, upper: number): number {
    return firstMoment(this.slice(lower, upper));
  }
  toString(): string {
    return `a discrete measure on ${this.atoms.length} points`;
  }

  private range(from: number, to: number): Slice {
    if (to - from <= 2 * BLOCK) return this.scan(from, to);
    const firstBlock = Math.ceil(from / BLOCK);
    const endBlock = Math.floor(to / BLOCK);
    const edges = joinSlices(this.scan(from, firstBlock * BLOCK), this.scan(endBlock * BLOCK, to));
    return joinSlices(this.blocks(firstBlock, endBlock), edges);
  }

  private scan(from: number, to: number): Slice {
    const { atoms, counts } = this;
    let mass = 0;
    let sum = 0;
    for (let i = from; i < to; i++) {
      mass += counts[i];
      sum += counts[i] * atoms[i];
    }
    const barycenter = sum / mass;
    let squares = 0;
    for (let i = from; i < to; i++) squares += counts[i] * (atoms[i] - barycenter) ** 2;
    return { mass, barycenter, variance: squares / mass };
  }

  /**
   * Keeps rounding from deciding a split: a barycenter lies strictly between the outer atoms, and one
   * within rounding of an inner atom is that atom, as 0.2 is for 0.1, 0.2, 0.3.
   */
  private settle(barycenter: number, variance: number, from: number, to: number): number {
    const { atoms } = this;
    const inside = Math.min(Math.max(barycenter, nextUp(atoms[from])), nextDown(atoms[to - 1]));
    if (to === from + 2) return Math.max(inside, atoms[from]);
    const slack = 4 * Number.EPSILON * (Math.abs(barycenter) + Math.sqrt(variance));
    const near = countAtMost(atoms, inside + slack) - 1;
    return near > from && near < to - 1 && atoms[near] >= inside - slack ? atoms[near] : inside;
  }

  /** The mass of the k lowest and of the k highest atoms, for every k. */
  private tailSums(): { below: Float64Array; above: Float64Array } {
    const accumulate = (counts: Float64Array): Float64Array => {
      const sums = new Float64Array(counts.length + 1);
      for (let i = 0; i < counts.length; i++) sums[i + 1] = sums[i] + counts[i];
      return sums.map((sum) => sum / sums[counts.length]);
    };
    return (this.tails ??= {
      below: accumulate(this.counts),
      above: accumulate(this.counts.slice().reverse()),
    });
  }
}

/**
 * The measure on `values` with the given relative weights, equal by default: a sample, a weighted sample
 * or any finite discrete measure. Ties merge. Costs one sort, after which a slice costs O(log N).
 */
export function discrete(values: ArrayLike<number>, weights?: ArrayLike<number>): DiscreteMeasure {
  const { length } = values;
  if (!(length > 0)) throw new InputError("there are no values; give at least one", "values");
  const total = weights ? totalWeight(weights, length) : length;
  const sorted = new Float64Array(length);
  let kept = 0;
  for (let i = 0; i < length; i++) {
    if (typeof values[i] !== "number" || !(Math.abs(values[i]) <= MAX_VALUE)) {
      const found = typeof values[i] === "string" ? `the text ${JSON.stringify(values[i])}` : values[i];
      throw new InputError(`values[${i}] is ${found}; give numbers between -1e150 and 1e150`, "values");
    }
    if (!weights || weights[i] > 0) sorted[kept++] = values[i];
  }
  if (!weights) {
    const atoms = distinct(sorted.sort().slice());
    const counts = new Float64Array(atoms.length);
    for (let i = 0, atom = 0; i < length; i++) counts[sorted[i] === atoms[atom] ? atom : ++atom]++;
    return new Discrete(atoms, counts, total);
  }
  const atoms = distinct(sorted.subarray(0, kept).sort());
  const counts = new Float64Array(atoms.length);
  // A power of two brings the total near 1 without rounding any weight.
  const unit = 2 ** Math.floor(Math.log2(total) - 1);
  for (let i = 0; i < length; i++) {
    if (weights[i] > 0) counts[countAtMost(atoms, values[i]) - 1] += weights[i] / unit;
  }
  return new Discrete(atoms, counts, total / unit);
}

/** A measure as it is, or a list of numbers as the measure of that sample. */
export function asMeasure(source: Measure | ArrayLike<number>): Measure {
  if (typeof source === "object" && source !== null) {
    if ("cdf" in source) return source;
    if ("length" in source) return discrete(source);
  }
  throw new InputError(`found ${String(source)} where a measure or an array of numbers is needed`, "measure");
}
