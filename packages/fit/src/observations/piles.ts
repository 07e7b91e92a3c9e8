import { limits } from "../model/limits";
import { isTied, totalSize, type Group } from "./group";

/** A pile is this many times as frequent as its neighbours suggest, and holds this share of the sample. */
const RATIO = 5;
const SHARE = 0.02;
/** With a smaller share, it needs this ratio. */
const RARE_RATIO = 30;
/** Distinct values on each side among which a heap would have its like. */
const WINDOW = 10;
/** With no more distinct values than this, all of them tied, a tall mode is just coarse rounding. */
const COARSE_VALUES = 6;

/** How often rounding alone might repeat the value at `index`. */
function expectedSize(groups: readonly Group[], index: number): number {
  const sizeAt = (i: number) => (i >= 0 && i < groups.length ? groups[i].size : 0);
  const inward = index === 0 ? 1 : index === groups.length - 1 ? -1 : 0;
  if (inward !== 0) {
    // A density may rise steeply towards its end, so the trend of the next two values is carried on.
    const next = sizeAt(index + inward);
    return next * Math.max(1, (next + 2) / (sizeAt(index + 2 * inward) + 2));
  }
  const around: number[] = [];
  for (let step = 1; step <= WINDOW; step++) around.push(sizeAt(index - step), sizeAt(index + step));
  // The second largest, so that one other pile nearby does not hide this one.
  return Math.max(around[0], around[1], around.sort((a, b) => b - a)[1]);
}

/**
 * The values repeated far more often than rounding explains. Each is compared with the values around it, so
 * the mode of rounded data or of counts is not a pile, and neither is one heap among many.
 */
export function findPiles(groups: readonly Group[]): Group[] {
  const total = totalSize(groups);
  const piles = groups.filter((group, index) => {
    if (!isTied(group) || group.size <= RATIO) return false;
    const ratio = group.size >= SHARE * total ? RATIO : RARE_RATIO;
    if (group.size < ratio) return false;
    const expected = expectedSize(groups, index);
    if (groups.length <= COARSE_VALUES && expected > 1) return false;
    return group.size >= ratio * expected + 2;
  });
  // A density needs two values of its own.
  if (groups.length - piles.length < 2) return [];
  return piles.sort((a, b) => b.size - a.size).slice(0, limits.piles / 2);
}
