// What the measures made from a user's function share: the function is integrated once, on panels fine
// enough for a fixed rule, and each slice then costs two partial panels and a tree look-up.
import { InputError } from "../input-error";
import { EMPTY_SLICE, firstMoment, joinSlices } from "../measure";
import type { Measure, Slice, Tails } from "../measure";
import { refinePanels } from "../numerics/panels";
import { countAtMost, distinct } from "../numerics/search";
import type { Support } from "../support";
import { sliceTree } from "./slice-tree";

/** Nothing further from 0 than this is looked at. */
export const HORIZON = 2 ** 200;

/** Panel edges at geometrically growing distances from 0 and from each end, eight an octave at everyday scales. */
export function geometricEdges(lower: number, upper: number): Float64Array {
  const from = Math.max(lower, -HORIZON);
  const to = Math.min(upper, HORIZON);
  const edges = [from, to, 0];
  for (let power = -100; power < 200; power += power >= -20 && power < 40 ? 1 / 8 : 1) {
    const distance = 2 ** power;
    edges.push(-distance, distance, from + distance, to - distance);
  }
  return distinct(Float64Array.from(edges.filter((edge) => edge >= from && edge <= to)).sort());
}

/**
 * Tabulates `piece`, a fixed rule for the slice between two values of a parameter (x, or a probability),
 * and returns the normalised slice between any two. `massNoise` is the rounding error of a piece's mass.
 */
export function tabulate(
  name: string,
  initialEdges: Float64Array,
  piece: (from: number, to: number) => Slice,
  massNoise: (from: number, to: number, mass: number) => number,
): { total: number; slice: (from: number, to: number) => Slice } {
  const agrees = (whole: Slice, left: Slice, right: Slice, from: number, to: number): boolean => {
    const halves = joinSlices(left, right);
    const slack = 1e-11 * halves.mass + massNoise(from, to, halves.mass);
    if (Math.abs(whole.mass - halves.mass) > slack) return false;
    if (Math.min(whole.mass, halves.mass) <= slack) return true;
    const spread = Math.sqrt(Math.max(whole.variance, halves.variance));
    const allowed = (4 * spread * slack) / halves.mass + 8 * Number.EPSILON * Math.abs(halves.barycenter);
    return Math.abs(whole.barycenter - halves.barycenter) <= allowed;
  };
  const panels: { from: number; slice: Slice }[] = [];
  let doubt = 0;
  refinePanels(initialEdges, { evaluate: piece, agrees }, (from, slice, resolved) => {
    panels.push({ from, slice });
    if (!resolved && slice.mass > 0) doubt = Math.max(doubt, slice.mass);
  });
  panels.sort((a, b) => a.from - b.from);
  const end = initialEdges[initialEdges.length - 1];
  const edges = Float64Array.from([...panels.map((panel) => panel.from), end]);
  const between = sliceTree(panels.map((panel) => panel.slice));
  const total = between(0, panels.length).mass;
  if (!(total > 0 && total < Infinity)) {
    throw new InputError(
      `${name} has total mass ${total}; give lower and upper close around its mass`,
      "support",
    );
  }
  if (doubt > 1e-3 * total) {
    throw new InputError(
      `${name} is too irregular to integrate; give it as a mixture of simpler parts`,
      "measure",
    );
  }

  const unnormalised = (lower: number, upper: number): Slice => {
    const from = Math.max(lower, edges[0]);
    const to = Math.min(upper, end);
    if (!(from < to)) return EMPTY_SLICE;
    const first = countAtMost(edges, from);
    const last = countAtMost(edges, to) - 1;
    if (first > last) return piece(from, to);
    const rest = edges[last] < to ? piece(edges[last], to) : EMPTY_SLICE;
    return joinSlices(joinSlices(piece(from, edges[first]), between(first, last)), rest);
  };
  const slice = (lower: number, upper: number): Slice => {
    const { mass, barycenter, variance } = unnormalised(lower, upper);
    return { mass: Math.min(mass / total, 1), barycenter, variance };
  };
  return { total, slice };
}

/**
 * Completes a measure from its tails and slices. A tail that falls like x⁻ᵅ has the moments below α, and
 * α is read from the quantiles at `farTail` and 10⁴ times that.
 */
export function tabulatedMeasure(
  name: string,
  { lower, upper }: Required<Support>,
  tails: Tails,
  finiteSlice: (lower: number, upper: number) => Slice,
  farTail: number,
): Measure {
  const median = tails.quantile(0.5);
  const tailIndex = (end: number, quantile: (p: number) => number): number => {
    if (Number.isFinite(end)) return Infinity;
    const near = Math.abs(quantile(1e4 * farTail) - median);
    const far = Math.abs(quantile(farTail) - median);
    if (far > HORIZON / 1e6) return 0;
    return near > 0 && far > near ? Math.log(1e4) / Math.log(far / near) : Infinity;
  };
  const lowerIndex = tailIndex(lower, tails.quantile);
  const upperIndex = tailIndex(upper, tails.upperQuantile);
  const slice = (from: number, to: number): Slice => {
    const index = Math.min(
      from === -Infinity ? lowerIndex : Infinity,
      to === Infinity ? upperIndex : Infinity,
    );
    const found = finiteSlice(from, to);
    return index > 2.01
      ? found
      : { mass: found.mass, barycenter: index > 1.01 ? found.barycenter : NaN, variance: Infinity };
  };
  const { barycenter: mean, variance } = slice(-Infinity, Infinity);
  const partialMean = (from: number, to: number): number => firstMoment(slice(from, to));
  return { ...tails, lower, upper, mean, variance, slice, partialMean, toString: () => name };
}
