import { links } from "@dsba/kernels";
import type { Censored, MixtureData } from "@dsba/location-scale";
import type { ResolvedModel } from "../model/resolved-model";
import { toStandard } from "../model/units";
import { toCells, type Recording } from "./cells";
import { exactGroup, isExact, type Group, type Interval } from "./group";
import type { Sample } from "./sample";

export interface SeparatedGroups {
  /** The groups that make the density. */
  readonly rest: readonly Group[];
  /** One group for each point mass. It may be empty. */
  readonly masses: readonly Group[];
}

export function separatePiles(groups: readonly Group[], piles: readonly number[]): SeparatedGroups {
  const masses = new Map(piles.map((value) => [value, exactGroup(value, 0, 0)]));
  const rest = groups.filter((group) => {
    if (!isExact(group) || !masses.has(group.mean)) return true;
    masses.set(group.mean, group);
    return false;
  });
  return { rest, masses: [...masses.values()] };
}

/**
 * Intervals in standard units, each once. An end on or past a bound of the support is open, unless it is a lower
 * limit that leaves out a point mass on that bound. An interval that is open at both ends says nothing.
 */
function toCensored(
  intervals: readonly Interval[],
  piles: readonly number[],
  countPerWeight: number,
  { kernel, units }: Recording,
): Censored {
  const bounds = links[kernel.support];
  const opened = (x: number) => (x <= bounds.lower ? -Infinity : x >= bounds.upper ? Infinity : x);
  const clipped = intervals
    .map(({ lower, upper, weight }) => {
      const from = toStandard(units, lower);
      const ends = [piles.includes(lower) ? from : opened(from), opened(toStandard(units, upper))];
      return { lower: Math.min(...ends), upper: Math.max(...ends), count: weight * countPerWeight };
    })
    .filter(({ lower, upper }) => lower > -Infinity || upper < Infinity)
    .sort((a, b) => a.lower - b.lower || a.upper - b.upper);
  const distinct: typeof clipped = [];
  for (const interval of clipped) {
    const last = distinct.at(-1);
    if (last?.lower === interval.lower && last.upper === interval.upper) last.count += interval.count;
    else distinct.push(interval);
  }
  return {
    count: Float64Array.from(distinct, ({ count }) => count),
    lower: Float64Array.from(distinct, ({ lower }) => lower),
    upper: Float64Array.from(distinct, ({ upper }) => upper),
  };
}

/** What the likelihood reads of a sample, whether it is being fitted or scored. */
export function toMixtureData(
  { groups, intervals, countPerWeight }: Sample,
  { piles, rounding }: Pick<ResolvedModel, "piles" | "rounding">,
  recording: Recording,
): MixtureData {
  const { rest, masses } = separatePiles(groups, piles);
  const half = recording.resolution / 2;
  const isCensored = (group: Group) => rounding === "censored" && half > 0 && isExact(group);
  const rounded = rest
    .filter(isCensored)
    .map(({ mean, size, weight }) => ({ lower: mean - half, upper: mean + half, size, weight }));
  const spread = rest.filter((group) => !isCensored(group));
  return {
    cells: toCells(spread, countPerWeight, recording),
    censored: toCensored([...intervals, ...rounded], piles, countPerWeight, recording),
    piles: {
      count: Float64Array.from(masses, ({ weight }) => weight * countPerWeight),
      position: Float64Array.from(piles, (value) => toStandard(recording.units, value)),
    },
  };
}
