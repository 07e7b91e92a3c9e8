/** One distinct value, or neighbouring values that were merged, in the data's units. */
export interface Group {
  /** How many observations it holds. Only these are ties: a survey weight is not. */
  readonly size: number;
  readonly weight: number;
  readonly mean: number;
  /** The weighted variance within the group. */
  readonly variance: number;
  readonly min: number;
  readonly max: number;
}

/** Equal observations known only to lie in (lower, upper]. An open end is infinite. */
export interface Interval {
  readonly size: number;
  readonly weight: number;
  readonly lower: number;
  readonly upper: number;
}

export function exactGroup(value: number, size: number, weight: number): Group {
  return { size, weight, mean: value, variance: 0, min: value, max: value };
}

export function isExact(group: Group): boolean {
  return group.min === group.max;
}

export function isTied(group: Group): boolean {
  return group.size > 1 && isExact(group);
}

export function totalSize(items: readonly { readonly size: number }[]): number {
  return items.reduce((sum, item) => sum + item.size, 0);
}

export function totalWeight(items: readonly { readonly weight: number }[]): number {
  return items.reduce((sum, item) => sum + item.weight, 0);
}

/** Adds to `groups` one group for each interval, at its midpoint or its finite end. The result is ascending. */
export function withStandIns(groups: readonly Group[], intervals: readonly Interval[]): readonly Group[] {
  if (intervals.length === 0) return groups;
  const standIns = intervals.map(({ lower, upper, size, weight }) => {
    const value = lower === -Infinity ? upper : upper === Infinity ? lower : lower + (upper - lower) / 2;
    return exactGroup(value, size, weight);
  });
  return [...groups, ...standIns].sort((a, b) => a.mean - b.mean);
}
