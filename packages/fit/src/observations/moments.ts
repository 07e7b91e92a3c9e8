import { totalWeight, type Group } from "./group";

export interface Moments {
  readonly mean: number;
  readonly sd: number;
  readonly min: number;
  readonly max: number;
}

/** The weighted mean, sd (divisor N) and range, from deviations, so that a large offset costs no precision. */
export function moments(groups: readonly Group[]): Moments {
  if (groups.length === 0) return { mean: 0, sd: 0, min: 0, max: 0 };
  const weight = totalWeight(groups);
  const anchor = groups[groups.length >> 1].mean;
  let offset = 0;
  let min = Infinity;
  let max = -Infinity;
  for (const group of groups) {
    offset += (group.weight / weight) * (group.mean - anchor);
    min = Math.min(min, group.min);
    max = Math.max(max, group.max);
  }
  let variance = 0;
  for (const group of groups) {
    variance += (group.weight / weight) * ((group.mean - anchor - offset) ** 2 + group.variance);
  }
  return { mean: anchor + offset, sd: Math.sqrt(variance), min, max };
}

/** Weighted quantiles of ascending, non-empty groups at ascending probabilities. Each is a group's mean. */
export function quantiles(groups: readonly Group[], probabilities: readonly number[]): number[] {
  const weight = totalWeight(groups);
  let index = 0;
  let below = groups[0].weight;
  return probabilities.map((p) => {
    // The slack keeps rounding in the weights from moving a quantile that falls between two groups.
    while (below < p * weight * (1 - 1e-12) && index + 1 < groups.length) below += groups[++index].weight;
    return groups[index].mean;
  });
}

/** The median, and the mean distance from it, scaled to equal a normal's sd. It is 0 only for constant data. */
export function centreAndSpread(groups: readonly Group[]): { centre: number; spread: number } {
  const [centre] = quantiles(groups, [0.5]);
  const distance = groups.reduce((sum, group) => sum + group.weight * Math.abs(group.mean - centre), 0);
  return { centre, spread: (Math.sqrt(Math.PI / 2) * distance) / totalWeight(groups) };
}
