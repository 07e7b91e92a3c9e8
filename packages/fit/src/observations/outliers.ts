import { isExact, totalSize, type Group } from "./group";

/**
 * A far outlier lies this many times the range of the rest beyond it. Student's t with 2 degrees of freedom
 * leaves such a gap in at most about one sample of 300.
 */
const GAP_RATIO = 15;
/** They are few: two observations or this share of them, in at most so many distinct values. */
const SHARE = 0.02;
const MAX_VALUES = 20;
/** With fewer observations, the range of the rest says too little. */
const MIN_REST = 10;

/**
 * The largest set of a few extreme values that a wide gap parts from all the others on the scale of `link`.
 * Only members of `eligible` can be outliers. Values on a bound, where the link is infinite, are passed over.
 */
export function findOutliers(
  ascending: readonly Group[],
  eligible: readonly Group[],
  link: (value: number) => number,
): Group[] {
  const onScale = (group: Group) => Number.isFinite(link(group.mean));
  const groups = ascending.slice(ascending.findIndex(onScale), ascending.findLastIndex(onScale) + 1);
  const total = totalSize(groups);
  const budget = Math.min(Math.max(2, SHARE * total), total - MIN_REST);
  const distance = (from: number, to: number) => Math.abs(link(groups[to].mean) - link(groups[from].mean));
  const extremes = Math.min(MAX_VALUES, budget, groups.length - 2);
  let outliers: Group[] = [];
  for (let low = 0; low <= extremes; low++) {
    for (let high = Math.max(0, outliers.length + 1 - low); low + high <= extremes; high++) {
      const last = groups.length - 1 - high;
      const gap = GAP_RATIO * distance(low, last);
      if (gap === 0 || (low > 0 && distance(low - 1, low) <= gap)) continue;
      if (high > 0 && distance(last, last + 1) <= gap) continue;
      const apart = [...groups.slice(0, low), ...groups.slice(last + 1)];
      const allowed = apart.every((group) => isExact(group) && eligible.includes(group));
      if (allowed && totalSize(apart) <= budget) outliers = apart;
    }
  }
  return outliers;
}
