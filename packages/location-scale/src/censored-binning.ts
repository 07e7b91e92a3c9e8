import type { Link } from "@dsba/kernels";
import { type CensoredRow, distinctEnds, lastAtMost } from "./censored-rows";

/** A row between two knots. `spread` is Σ n·(η − a)(b − η) over what it was given, along each of `AXES`. */
interface Bin extends CensoredRow {
  readonly first: number;
  readonly last: number;
  readonly spread: number[];
}

/** Steps of the lower end, of the upper end, and of both. */
const AXES = [
  [1, 0],
  [0, 1],
  [1, 1],
];

/**
 * Rows whose ends are among `knotCount` knots, and whose log-likelihood plus `offset` approximates the given rows'.
 *
 * Each row is shared out so as to interpolate linearly, on the link scale, its log P if it has an open end or a
 * pile, and otherwise log(P / width), which stays smooth as an interval shrinks. That errs by O(h²) for knots h
 * apart, and {@link sharpen} takes most of it back. Counts stay positive, so the likelihood stays bounded.
 */
export function binRows(
  rows: readonly CensoredRow[],
  { link }: Link,
  knotCount: number,
): { rows: readonly CensoredRow[]; offset: number } {
  const toLink = (x: number) => (Number.isFinite(x) ? link(x) : x);
  const knots = chooseKnots(rows, toLink, knotCount);
  const knotLinks = knots.map(toLink);
  const centres = knotLinks.subarray(1, -2).map((eta, k) => (eta + knotLinks[k + 2]) / 2);
  const bins = new Map<number | string, Bin>();
  const keyOf = (first: number, last: number, piles: readonly number[]) =>
    piles.length > 0 ? `${first} ${last} ${piles.join()}` : first * knots.length + last;
  const add = (first: number, last: number, piles: readonly number[], count: number, variances: number[]) => {
    const key = keyOf(first, last, piles);
    let bin = bins.get(key);
    if (!bin) {
      bin = { lower: knots[first], upper: knots[last], piles, count: 0, first, last, spread: [0, 0, 0] };
      bins.set(key, bin);
    }
    bin.count += count;
    for (let axis = 0; axis < AXES.length; axis++) bin.spread[axis] += count * variances[axis];
  };

  const unbinned: CensoredRow[] = [];
  for (const row of rows) {
    const { piles, count } = row;
    const [from, to] = [toLink(row.lower), toLink(row.upper)];
    const [lower, upper] = [neighbours(knotLinks, from), neighbours(knotLinks, to)];
    const gap = upper.shares[0][0] - lower.shares[lower.shares.length - 1][0];
    if (gap > 0 || (gap === 0 && piles.length > 0)) {
      for (const [first, p] of lower.shares)
        for (const [last, q] of upper.shares)
          add(first, last, piles, count * p * q, [lower.variance, upper.variance, 0]);
    } else if (piles.length > 0) {
      // Within one segment, the interpolation runs from the pile alone to the pile and the whole segment.
      const [k] = lower.shares[0];
      const covered = (to - from) / (knotLinks[k + 1] - knotLinks[k]);
      add(k, k, piles, count * (1 - covered), [0, 0, 0]);
      add(k, k + 1, piles, count * covered, [0, 0, 0]);
    } else if (to > from) {
      // An interval about as narrow as the knots' spacing is shared between the two nearest segments.
      const { shares, variance } = neighbours(centres, (from + to) / 2);
      for (const [k, p] of shares) {
        const widening = ((knotLinks[k + 2] - knotLinks[k + 1]) ** 2 - (to - from) ** 2) / 12;
        add(k + 1, k + 2, piles, count * p, [0, 0, Math.max(variance + widening, 0)]);
      }
    } else unbinned.push(row);
  }
  sharpen([...bins.values()], knotLinks, (first, last, piles) => bins.get(keyOf(first, last, piles)));

  const binned = [...bins.values(), ...unbinned];
  const logWidths = (list: readonly CensoredRow[]) =>
    list.reduce((sum, { lower, upper, piles, count }) => {
      const logWidth = Math.log(toLink(upper) - toLink(lower));
      return piles.length === 0 && Number.isFinite(logWidth) ? sum + count * logWidth : sum;
    }, 0);
  return { rows: binned, offset: logWidths(rows) - logWidths(binned) };
}

/** Only bins one segment wide move along the third axis, and they lack two other neighbours: a bin has four takers. */
const MOST_TAKEN = 0.24;

/**
 * Interpolating g adds ½·spread·g″ along each axis. Moving counts from a bin's two neighbours into it subtracts that,
 * as a second divided difference, as far as the neighbours can spare them.
 */
function sharpen(
  bins: readonly Bin[],
  knotLinks: Float64Array,
  find: (first: number, last: number, piles: readonly number[]) => Bin | undefined,
): void {
  const moves: [from: Bin, to: Bin, count: number][] = [];
  for (const bin of bins) {
    AXES.forEach(([down, up], axis) => {
      const [before, after] = [-1, 1].map((step) =>
        find(bin.first + step * down, bin.last + step * up, bin.piles),
      );
      if (!before || !after || bin.spread[axis] === 0) return;
      const place = ({ first, last }: Bin) =>
        (knotLinks[down ? first : last] + knotLinks[up ? last : first]) / 2;
      const [left, right] = [place(bin) - place(before), place(after) - place(bin)];
      if (left + right === Infinity) return;
      const moment = Math.min(
        bin.spread[axis] / (left + right),
        MOST_TAKEN * before.count * left,
        MOST_TAKEN * after.count * right,
      );
      moves.push([before, bin, moment / left], [after, bin, moment / right]);
    });
  }
  for (const [from, to, count] of moves) {
    from.count -= count;
    to.count += count;
  }
}

/** The one or two indices, with their weights, that interpolate linearly at `x`, and their variance about it. */
function neighbours(ascending: Float64Array, x: number): { shares: [number, number][]; variance: number } {
  const k = lastAtMost(ascending, x);
  if (x <= ascending[k] || k === ascending.length - 1) return { shares: [[k, 1]], variance: 0 };
  const [left, right] = [x - ascending[k], ascending[k + 1] - x];
  return {
    shares: [
      [k, right / (left + right)],
      [k + 1, left / (left + right)],
    ],
    variance: left * right,
  };
}

/**
 * Picks knots among the ends, each time in the stretch (a, b) with the largest Σ n·(η − a)(b − η), to which the
 * interpolation error is proportional. An isolated or much repeated end thus becomes a knot, and stays exact.
 */
function chooseKnots(
  rows: readonly CensoredRow[],
  toLink: (x: number) => number,
  wanted: number,
): Float64Array {
  const ends = distinctEnds(rows);
  if (ends.length <= wanted) return ends;
  const links = ends.map(toLink);
  const counts = new Float64Array(ends.length);
  for (const { lower, upper, count } of rows) {
    counts[lastAtMost(ends, lower)] += count;
    counts[lastAtMost(ends, upper)] += count;
  }
  const stretch = (first: number, last: number) => {
    let error = 0;
    let moment = 0;
    for (let i = first + 1; i < last; i++) {
      const term = counts[i] * (links[i] - links[first]) * (links[last] - links[i]);
      error += term;
      moment += term * links[i];
    }
    return { first, last, error, centre: moment / error };
  };
  const stretches = [stretch(1, ends.length - 2)];
  while (stretches.length < wanted) {
    const worst = stretches.reduce((a, b) => (b.error > a.error ? b : a));
    if (worst.error === 0) break;
    const below = lastAtMost(links, worst.centre);
    const nearest = below + Number(2 * worst.centre > links[below] + links[below + 1]);
    const knot = Math.min(Math.max(nearest, worst.first + 1), worst.last - 1);
    stretches.splice(stretches.indexOf(worst), 1, stretch(worst.first, knot), stretch(knot, worst.last));
  }
  return Float64Array.of(-Infinity, ends[1], ...stretches.map(({ last }) => ends[last]), Infinity);
}
