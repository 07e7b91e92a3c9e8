import { links } from "@dsba/kernels";
import { withStandIns } from "../observations/group";
import { moments } from "../observations/moments";
import { findOutliers } from "../observations/outliers";
import type { Sample } from "../observations/sample";
import type { Support } from "./support";

/** How near, in sds, the largest value must come to 1 for `unit`, and the smallest to 0 for `positive`. */
const UNIT_SDS = 3;
const POSITIVE_SDS = 1;

/**
 * The support that the data suggest. It holds every value, interval and point mass, but far outliers have no say
 * in whether the data come near a bound.
 */
export function chooseSupport(
  { groups, intervals }: Sample,
  piles: readonly number[],
): { support: Support; note: string } {
  const all = withStandIns(groups, intervals);
  const holds = ({ lower, upper }: Support) => {
    const inside = (value: number) => !Number.isFinite(value) || (value >= lower && value <= upper);
    return (
      groups.every((group) => inside(group.min) && inside(group.max)) &&
      intervals.every((i) => inside(i.lower) && inside(i.upper) && i.upper > lower && i.lower < upper) &&
      piles.every(inside)
    );
  };
  const outliers = findOutliers(all, groups, (value) => value);
  const { sd, min, max } = moments(all.filter((group) => !outliers.includes(group)));
  const chosen = (name: keyof typeof links, reason: string) => ({
    support: links[name],
    note: `The support was taken to be ${name}, since ${reason}. Pass --support to change it.`,
  });
  const openAbove = intervals.some(({ upper }) => upper === Infinity);
  if (holds(links.unit) && !openAbove && 1 - max <= UNIT_SDS * sd) {
    return chosen("unit", "all values lie between 0 and 1 and some come near 1");
  }
  if (!holds(links.positive)) return chosen("real", "values can be negative");
  if (min <= POSITIVE_SDS * sd) return chosen("positive", "no value is negative and some come near 0");
  return chosen("real", "the values stay clear of 0");
}
