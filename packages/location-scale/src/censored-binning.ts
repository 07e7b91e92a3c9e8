import type { Link } from "@dsba/kernels";
import { type CensoredRow, distinctEnds, lastAtMost } from "./censored-rows";

/** Rows with at most this many distinct ends are never binned. */
const MOST_EXACT_ENDS = 512;
const KNOTS_PER_FOURTH_ROOT = 10;
const [FEWEST_KNOTS, MOST_KNOTS] = [64, 512];

/**
 * Rows whose log-likelihood, plus `offset`, is the linear interpolant of the given rows' between 10·N^¼ knots.
 *
 * What is interpolated, on the link scale, is log P for a row with an open end or a pile, and otherwise
 * log(P / width), which stays smooth as an interval shrinks. The error is of order N·h² for knots h apart, and its
 * sd over the posterior of order √N·h², which that number of knots holds constant. Counts stay positive, so the
 * likelihood stays bounded.
 */
export function binRows(
  rows: readonly CensoredRow[],
  { link }: Link,
): { rows: readonly CensoredRow[]; offset: number } {
  const ends = distinctEnds(rows);
  if (ends.length <= MOST_EXACT_ENDS) return { rows, offset: 0 };
  const toLink = (x: number) => (Number.isFinite(x) ? link(x) : x);
  const knots = chooseKnots(rows, ends, ends.map(toLink));
  const knotLinks = knots.map(toLink);
  const centres = knotLinks.subarray(1, -2).map((eta, k) => (eta + knotLinks[k + 2]) / 2);

  const binned = new Map<number | string, CensoredRow>();
  const unbinned: CensoredRow[] = [];
  let offset = 0;
  for (const row of rows) {
    const { piles, count } = row;
    const [from, to] = [toLink(row.lower), toLink(row.upper)];
    let corners = neighbours(knotLinks, from).flatMap(([first, p]) =>
      neighbours(knotLinks, to).map(([last, q]) => ({ first, last, share: p * q })),
    );
    const perWidth = piles.length === 0 && to > from && to - from < Infinity;
    if (corners.some(({ first, last }) => first >= last)) {
      if (!perWidth) {
        unbinned.push(row);
        continue;
      }
      // An interval about as narrow as the knots' spacing is shared between the two nearest segments.
      corners = neighbours(centres, (from + to) / 2).map(([k, share]) => ({
        first: k + 1,
        last: k + 2,
        share,
      }));
    }
    for (const { first, last, share } of corners) {
      const pair = first * knots.length + last;
      const key = piles.length > 0 ? `${pair} ${piles.join()}` : pair;
      const target = binned.get(key) ?? { lower: knots[first], upper: knots[last], piles, count: 0 };
      binned.set(key, target);
      target.count += share * count;
      if (perWidth) offset += share * count * Math.log((to - from) / (knotLinks[last] - knotLinks[first]));
    }
  }
  return { rows: [...binned.values(), ...unbinned], offset };
}

/** The one or two indices, with their weights, that interpolate linearly at `x`. */
function neighbours(ascending: Float64Array, x: number): [number, number][] {
  const k = lastAtMost(ascending, x);
  if (x <= ascending[k] || k === ascending.length - 1) return [[k, 1]];
  const share = (x - ascending[k]) / (ascending[k + 1] - ascending[k]);
  return [
    [k, 1 - share],
    [k + 1, share],
  ];
}

/**
 * Picks knots among the ends, each time in the stretch (a, b) with the largest Σ n·(η − a)(b − η), to which the
 * interpolation error is proportional. An isolated or much repeated end thus becomes a knot, and stays exact.
 */
function chooseKnots(rows: readonly CensoredRow[], ends: Float64Array, links: Float64Array): Float64Array {
  const counts = new Float64Array(ends.length);
  let observations = 0;
  for (const { lower, upper, count } of rows) {
    counts[lastAtMost(ends, lower)] += count;
    counts[lastAtMost(ends, upper)] += count;
    observations += count;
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
  const wanted = Math.min(Math.max(KNOTS_PER_FOURTH_ROOT * observations ** 0.25, FEWEST_KNOTS), MOST_KNOTS);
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
