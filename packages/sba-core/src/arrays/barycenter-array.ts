import { InputError } from "../input-error";
import { leafWeights } from "../leaf-weights";
import type { Measure } from "../measure";
import { asMeasure, discrete } from "../measures/discrete";
import type { DiscreteMeasure } from "../measures/discrete";
import { supportEnds } from "../support";
import type { Support } from "../support";
import { checkDepth } from "./depth";
import { refineTo } from "./refinement";
import { findViolation, lastRowOf } from "./validity";
import type { Rows } from "./validity";

/** One piece (lower, upper] of a partition. The first piece includes its lower end. */
export interface Interval {
  readonly lower: number;
  readonly upper: number;
  readonly width: number;
  readonly mass: number;
  readonly barycenter: number;
}

/** A node of the tree view: its interval and, above the last level, its two children. */
export interface TreeNode extends Interval {
  readonly left?: TreeNode;
  readonly right?: TreeNode;
}

/** The JSON form of an array. An infinite end of the support is null. */
export interface ArrayJson {
  readonly lower: number | null;
  readonly upper: number | null;
  readonly lastRow: number[];
}

/** The heap index of the entry at `index` in the row that lists the first `levels` tree levels in order. */
export function heapIndex(index: number, levels: number): number {
  const position = index + 1;
  return Math.floor((position + (1 << levels)) / (2 * (position & -position)));
}

/** A valid sequential barycenter array of depth n: n + 1 rows, and 2ⁿ atoms in the last. */
export class BarycenterArray {
  readonly depth: number;
  /** The mass of each node's interval, by inversion, in the order of `nodes`. */
  readonly masses: Float64Array;

  /** `nodes` is the tree in heap order: the root at index 1, and the children of i at 2i and 2i + 1. */
  private constructor(
    readonly nodes: Float64Array,
    readonly lower: number,
    readonly upper: number,
  ) {
    this.depth = 30 - Math.clz32(nodes.length);
    this.masses = new Float64Array(nodes.length);
    leafWeights(nodes, this.depth, this.masses);
  }

  /** The array with these rows, or with this last row. An invalid one is refused, naming the entry. */
  static fromRows(rows: Rows, support?: Support): BarycenterArray {
    const violation = findViolation(rows, support);
    if (violation) throw new InputError(`not a barycenter array: ${violation.message}`, "rows");
    const row = lastRowOf(rows);
    const levels = 32 - Math.clz32(row.length);
    const nodes = new Float64Array(row.length + 1);
    for (let i = 0; i < row.length; i++) nodes[heapIndex(i, levels)] = row[i];
    const { lower, upper } = supportEnds(support);
    return new BarycenterArray(nodes, lower, upper);
  }

  /** The array whose tree is `nodes`, in heap order with index 0 unused. */
  static fromNodes(nodes: ArrayLike<number>, support?: Support): BarycenterArray {
    const depth = checkDepth(Math.log2(nodes.length) - 1);
    const row = new Float64Array(nodes.length - 1).map((_, i) => nodes[heapIndex(i, depth + 1)]);
    return BarycenterArray.fromRows(row, support);
  }

  /** Reads what `toJSON` wrote, as an object or as text. The result of `approximate` is accepted too. */
  static fromJSON(json: string | Partial<ArrayJson>): BarycenterArray {
    let value: Partial<ArrayJson> | null;
    try {
      value = typeof json === "string" ? JSON.parse(json) : json;
    } catch {
      throw new InputError("the text is not JSON; give what JSON.stringify wrote for an array", "json");
    }
    if (!Array.isArray(value?.lastRow)) {
      throw new InputError(
        'the JSON has no "lastRow" list; give what JSON.stringify wrote for an array',
        "json",
      );
    }
    return BarycenterArray.fromRows(value.lastRow, {
      lower: value.lower ?? undefined,
      upper: value.upper ?? undefined,
    });
  }

  /** The root, which is the mean of every measure with this array. */
  get mean(): number {
    return this.nodes[1];
  }
  get atoms(): number[] {
    return this.level(this.depth + 1);
  }
  get weights(): number[] {
    return Array.from(this.masses.subarray(1 << this.depth));
  }

  /** The 2^(j−1) barycenters that are new in row j, for j from 1 to depth + 1. */
  level(j: number): number[] {
    this.checkRange("level", j, 1, this.depth + 1);
    return Array.from(this.nodes.subarray(1 << (j - 1), 1 << j));
  }

  /** Row j of the triangular array: the first j levels in increasing order, 2ʲ − 1 entries. */
  row(j: number): number[] {
    this.checkRange("row", j, 1, this.depth + 1);
    return Array.from({ length: 2 ** j - 1 }, (_, i) => this.nodes[heapIndex(i, j)]);
  }

  rows(): number[][] {
    return Array.from({ length: this.depth + 1 }, (_, j) => this.row(j + 1));
  }

  tree(): TreeNode {
    const grow = (node: number, lower: number, upper: number): TreeNode => {
      const interval = this.interval(node, lower, upper);
      if (2 * node >= this.nodes.length) return interval;
      const { barycenter } = interval;
      return {
        ...interval,
        left: grow(2 * node, lower, barycenter),
        right: grow(2 * node + 1, barycenter, upper),
      };
    };
    return grow(1, this.lower, this.upper);
  }

  /** Whether the entries of row j, by default the last, are distinct. */
  isRegular(j = this.depth + 1): boolean {
    return this.row(j).every((entry, i, row) => i === 0 || row[i - 1] < entry);
  }

  /** The 2ⁿ intervals into which row n cuts the support, with their masses, widths and barycenters. */
  partition(n = this.depth): Interval[] {
    this.checkRange("row", n, 0, this.depth);
    const cuts = [this.lower, ...(n > 0 ? this.row(n) : []), this.upper];
    return cuts.slice(1).map((upper, i) => this.interval((1 << n) + i, cuts[i], upper));
  }

  /** The cdf at each entry of row n, which every measure with this array shares (Hill and Monticino, 1998). */
  invert(n = this.depth): { at: number; cdf: number }[] {
    let sum = 0;
    const steps = this.partition(n).map(({ upper, mass }) => ({
      at: upper,
      cdf: Math.min((sum += mass), 1),
    }));
    return steps.slice(0, -1);
  }

  /** The discrete measure on the atoms. */
  toMeasure(): DiscreteMeasure {
    const first = 1 << this.depth;
    return discrete(this.nodes.subarray(first), this.masses.subarray(first));
  }

  toJSON(): ArrayJson {
    const [lower, upper] = [this.lower, this.upper].map((end) => (Number.isFinite(end) ? end : null));
    return { lower, upper, lastRow: this.row(this.depth + 1) };
  }

  private interval(node: number, lower: number, upper: number): Interval {
    return { lower, upper, width: upper - lower, mass: this.masses[node], barycenter: this.nodes[node] };
  }

  private checkRange(name: string, value: number, min: number, max: number): void {
    if (Number.isInteger(value) && value >= min && value <= max) return;
    throw new InputError(
      `${name} ${value} is not available at depth ${this.depth}; give ${min} to ${max}`,
      name,
    );
  }
}

/** The first depth + 1 rows of the array of a measure or sample. The support is by default the measure's own. */
export function barycenterArray(
  source: Measure | ArrayLike<number>,
  { depth, support }: { depth: number; support?: Support },
): BarycenterArray {
  const measure = asMeasure(source);
  const { lower, upper } = supportEnds(support ?? (measure.lower < measure.upper ? measure : {}));
  if (measure.lower < lower || measure.upper > upper) {
    throw new InputError(
      `${measure} reaches outside the support ${lower}:${upper}; widen the support`,
      "support",
    );
  }
  return BarycenterArray.fromRows(refineTo(measure, checkDepth(depth)).row, { lower, upper });
}
