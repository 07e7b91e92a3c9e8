import type { Link } from "@dsba/kernels";
import { countAtMost } from "@dsba/sba-core";
import type { Censored, Piles } from "./model";

/** An observation, `count` times, in (lower, upper]. `piles` lists the piles that lie in it. */
export interface CensoredRow {
  readonly lower: number;
  readonly upper: number;
  readonly piles: readonly number[];
  count: number;
}

/** Censored observations as runs of segments. Segment s is (cuts[s], cuts[s + 1]], and the outer cuts are infinite. */
export interface SegmentRuns {
  readonly cuts: Float64Array;
  /** Each run's first segment, and the one after its last. */
  readonly start: Int32Array;
  readonly end: Int32Array;
  readonly count: Float64Array;
  readonly piles: readonly (readonly number[])[];
}

/**
 * Ends on or past a bound of the support become infinite. An interval is closed at its upper end in the data's
 * units, which is its lower end here if they are `mirrored`.
 */
export function censoredRows(censored: Censored, piles: Piles, link: Link, mirrored: boolean): CensoredRow[] {
  const everyPile = Array.from(piles.position, (_, j) => j);
  const open = (x: number) => (x <= link.lower ? -Infinity : x >= link.upper ? Infinity : x);
  return Array.from(censored.count, (count, i) => {
    const [lower, upper] = [censored.lower[i], censored.upper[i]];
    const holds = (x: number) => (mirrored ? lower <= x && x < upper : lower < x && x <= upper);
    return {
      lower: open(lower),
      upper: open(upper),
      piles: everyPile.filter((j) => holds(piles.position[j])),
      count,
    };
  }).filter(({ count }) => count > 0);
}

/** The rows' distinct ends, ascending, from −∞ to ∞. */
export const distinctEnds = (rows: readonly CensoredRow[]): Float64Array =>
  Float64Array.from(
    new Set([-Infinity, Infinity, ...rows.flatMap(({ lower, upper }) => [lower, upper])]),
  ).sort();

/** The index of the last entry of `ascending` that is at most `x`, or 0 if there is none. */
export const lastAtMost = (ascending: Float64Array, x: number): number =>
  Math.max(countAtMost(ascending, x) - 1, 0);

/** Ends that differ by less than this share of their size, as x + δ/2 and (x + δ) − δ/2 can, are one cut. */
const ROUNDING = 1e-13;

export function segmentRuns(rows: readonly CensoredRow[]): SegmentRuns {
  const narrow = rows.filter(({ lower, upper }) => upper - lower < 1e3 * ROUNDING * Math.abs(upper));
  const kept = new Set(distinctEnds(narrow));
  const cuts = distinctEnds(rows).filter(
    (x, i, ends) => kept.has(x) || x - ends[i - 1] > ROUNDING * Math.abs(x),
  );
  return {
    cuts,
    start: Int32Array.from(rows, ({ lower }) => lastAtMost(cuts, lower)),
    end: Int32Array.from(rows, ({ upper }) => lastAtMost(cuts, upper)),
    count: Float64Array.from(rows, ({ count }) => count),
    piles: rows.map(({ piles }) => piles),
  };
}
