import type { Units } from "@dsba/location-scale";
import { links } from "@dsba/kernels";
import { standardSupport, type Support } from "../model/support";
import type { DataDescription } from "./description";
import { totalSize, totalWeight, withStandIns, type Group, type Interval } from "./group";
import { separatePiles } from "./mixture-data";
import { moments, quantiles } from "./moments";
import type { Sample } from "./sample";

const DECILES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** The intervals clipped to the support, without those that cover it. */
export function informativeIntervals(intervals: readonly Interval[], { lower, upper }: Support): Interval[] {
  return intervals
    .filter((interval) => interval.lower > lower || interval.upper < upper)
    .map((i) => ({ ...i, lower: Math.max(i.lower, lower), upper: Math.min(i.upper, upper) }));
}

/** The intervals that hold the whole support and every point mass, and so say nothing. */
export function vacuousIntervals(
  intervals: readonly Interval[],
  support: Support,
  piles: readonly number[],
): Interval[] {
  return intervals.filter(
    ({ lower, upper }) => lower <= support.lower && upper >= support.upper && !piles.includes(lower),
  );
}

/** Deciles strictly inside the support. With no data they are a logistic's with sd 1 on the link scale. */
function deciles(groups: readonly Group[], support: Support, units: Units, resolution: number): number[] {
  const { origin, scale } = units;
  if (groups.length === 0) {
    const { inverse } = links[standardSupport(support)];
    const values = DECILES.map(
      (p) => origin + scale * inverse((Math.sqrt(3) / Math.PI) * links.unit.link(p)),
    );
    return values.sort((a, b) => a - b);
  }
  const { lower, upper } = support;
  const isInside = ({ mean }: Group) => mean > lower && mean < upper;
  // A value on a bound moves to the middle of its clipped rounding interval, but never past its neighbour.
  const inset = (gap: number) => Math.min(resolution / 4 || Infinity, gap / 2, Math.abs(scale) / 4);
  return quantiles(groups, DECILES).map((value) => {
    if (value <= lower) return lower + inset((groups.find(isInside)?.mean ?? upper) - lower);
    if (value >= upper) return upper - inset(upper - (groups.findLast(isInside)?.mean ?? lower));
    return value;
  });
}

/** Describes a sample that has point masses at `piles`. */
export function describe(
  sample: Sample,
  piles: readonly number[],
  support: Support,
  units: Units,
  resolution: number,
): DataDescription {
  const { groups, skipped, weighted, fingerprint } = sample;
  const intervals = informativeIntervals(sample.intervals, support);
  const vacuous = totalWeight(vacuousIntervals(sample.intervals, support, piles));
  return {
    observations: totalSize(groups) + totalSize(sample.intervals),
    skipped,
    censored: totalSize(sample.intervals),
    effectiveSize: (totalWeight(groups) + totalWeight(sample.intervals) - vacuous) * sample.countPerWeight,
    weighted,
    ...moments(withStandIns(groups, intervals)),
    deciles: deciles(withStandIns(separatePiles(groups, piles).rest, intervals), support, units, resolution),
    resolution,
    fingerprint,
  };
}
