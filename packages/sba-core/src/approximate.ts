import { checkDepth, MAX_DEPTH } from "./arrays/depth";
import { absoluteError, refine, refineTo, unrefined } from "./arrays/refinement";
import type { Refinement } from "./arrays/refinement";
import { InputError } from "./input-error";
import type { Measure } from "./measure";
import { asMeasure } from "./measures/discrete";

/** A depth, or the largest acceptable Wasserstein distance of the given order (1 by default). */
export type ApproximationOptions =
  { depth: number; tolerance?: undefined } | { tolerance: number; order?: 1 | 2; depth?: undefined };

export interface Approximation {
  depth: number;
  /** 2^depth atoms, in increasing order. Below a point mass they repeat, with weight 0. */
  atoms: number[];
  weights: number[];
  /** Row depth + 1 of the array: the atoms, with the cuts between them. */
  lastRow: number[];
  /** The Wasserstein distances to the measure. w2 is Infinity when the measure has no second moment. */
  w1: number;
  w2: number;
}

function shallowestWithin(measure: Measure, tolerance: number, order: number): Refinement {
  if (!(tolerance >= 0))
    throw new InputError(`the tolerance is ${tolerance}; give a number that is 0 or more`, "tolerance");
  if (order !== 1 && order !== 2) throw new InputError(`the order is ${order}; give 1 or 2`, "order");
  let refinement = unrefined(measure);
  if (order === 2 && refinement.squaredError === Infinity) {
    throw new InputError(
      `${measure} has no second moment, so W2 is infinite at every depth; use order 1`,
      "order",
    );
  }
  for (let depth = 0; ; depth++) {
    const error = order === 1 ? absoluteError(measure, refinement) : Math.sqrt(refinement.squaredError);
    if (error <= tolerance) return refinement;
    if (depth === MAX_DEPTH) {
      const reached = `W${order} is still ${error.toPrecision(3)} at the greatest depth, ${MAX_DEPTH}`;
      throw new InputError(`${reached}; give a tolerance above that`, "tolerance");
    }
    refinement = refine(measure, refinement);
  }
}

/** Several times quicker than `Array.from`, which iterates. */
function toList(values: Float64Array, stride: number): number[] {
  const list: number[] = [];
  for (let i = 0; i < values.length; i += stride) list.push(values[i]);
  return list;
}

/**
 * The depth-n approximation of a measure or sample (Jara and Sing-Long, 2025): cut at the mean, cut each
 * part at its own mean, and so on n times, then move each interval's mass to its barycenter. The result
 * keeps the mean exactly. With a `tolerance` it is the shallowest approximation within that distance.
 *
 * A sample costs one sort and then O(2ⁿ log N). As a quantiser this is nested and needs no iteration, but
 * is not optimal: 16 atoms lose 1.4% of a normal's variance, where Lloyd–Max loses 0.95%.
 *
 * @example
 * approximate([1, 2, 3, 10], { depth: 1 }); // atoms [2, 10], weights [0.75, 0.25]
 */
export function approximate(
  source: Measure | ArrayLike<number>,
  options: ApproximationOptions,
): Approximation {
  if ((options?.depth === undefined) === (options?.tolerance === undefined)) {
    throw new InputError("give either a depth or a tolerance, as in { depth: 4 }", "depth");
  }
  const measure = asMeasure(source);
  const refinement =
    options.depth === undefined
      ? shallowestWithin(measure, options.tolerance, options.order ?? 1)
      : refineTo(measure, checkDepth(options.depth));
  return {
    depth: 31 - Math.clz32(refinement.masses.length),
    atoms: toList(refinement.row, 2),
    weights: toList(refinement.masses, 1),
    lastRow: toList(refinement.row, 1),
    w1: absoluteError(measure, refinement),
    w2: Math.sqrt(refinement.squaredError),
  };
}
