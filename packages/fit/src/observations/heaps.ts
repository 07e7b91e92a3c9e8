import { significantText } from "../wording";
import { isExact, type Group } from "./group";
import { centreAndSpread } from "./moments";
import type { Rounding } from "./rounding";

/** Heaps are this many times as frequent as the values beside them, and this many standard errors more so. */
const RATIO = 1.25;
const STANDARD_ERRORS = 6;
/** Spreading adds up to width²/6 to the variance, so heaps further apart than this many sds are left alone. */
const WIDEST = 0.7;

/**
 * How many steps apart the values heap, or 1. People round to fives and tens, so the multiples of 5, 10, 50 … steps
 * are each compared with their neighbours on the lattice before. Multiples are counted from the commonest value,
 * which is left out, and the tallest other counts as the second, so that a peak or two are no evidence.
 */
function heapSpacing(groups: readonly Group[], step: number): number {
  const exact = groups.filter(isExact);
  if (exact.length === 0) return 1;
  const anchor = exact.reduce((best, group) => (group.size > best.size ? group : best)).mean;
  const widest = (WIDEST * centreAndSpread(groups).spread) / step;
  let spacing = 1;
  for (let finer = 1, factor = 5; finer * factor <= widest; finer *= factor, factor = 10 / factor) {
    const width = finer * factor;
    const heaps: number[] = [];
    let beside = 0;
    for (const { mean, size } of exact) {
      const steps = Math.abs(Math.round((mean - anchor) / step));
      if (steps === 0) continue;
      if (steps % width === 0) heaps.push(size);
      if (steps % width === finer && steps > finer) beside += size / 2;
      if (steps % width === width - finer) beside += size / 2;
    }
    const [, second = 0] = heaps.sort((a, b) => b - a);
    const on = heaps.reduce((sum, size) => sum + Math.min(size, second), 0);
    if (on > RATIO * beside && on - beside > STANDARD_ERRORS * Math.sqrt(on + beside)) spacing = width;
  }
  return spacing;
}

/** Widens an inferred rounding step to the distance between heaps, which would otherwise be fitted as a comb. */
export function widenForHeaps(groups: readonly Group[], inferred: Rounding): Rounding {
  const spacing = inferred.resolution > 0 ? heapSpacing(groups, inferred.resolution) : 1;
  if (spacing === 1) return inferred;
  const resolution = Number((spacing * inferred.resolution).toPrecision(15));
  const [wide, fine] = [resolution, inferred.resolution].map((step) => significantText(step, 4));
  return {
    resolution,
    rounding: "spread",
    notes: [
      `The values heap on round numbers ${wide} apart, so that is taken as their resolution. ` +
        `Pass --resolution ${fine} to fit the heaps themselves.`,
    ],
  };
}
