import type { Bin } from "./bins";
import type { Group } from "./group";
import type { ValueTable } from "./value-table";

/** A merged group holds at most this share of the observations, */
const BULK_SHARE = 1 / 8192;
/** and at most this share of those beyond it, so that the 128 outermost at each end stay exact. */
const TAIL_SHARE = 1 / 64;
/** Its width is at most this share of the interquartile range, or of twice its distance from the median. */
const WIDTH_SHARE = 1 / 1024;
/** Between merges a group may outgrow its share by this factor, which leaves room for chance. */
const HEADROOM = 3;

type Visitor = (
  size: number,
  weight: number,
  mean: number,
  variance: number,
  min: number,
  max: number,
) => void;
type Values = ReturnType<ValueTable["drain"]>;

/** Visits groups and single values together in ascending order, without making an object of each value. */
function visit(groups: readonly Group[], { value, size, weight }: Values, visitor: Visitor): void {
  let i = 0;
  for (let g = 0; g <= groups.length; g++) {
    const group = groups.at(g);
    const next = group ? group.mean : Infinity;
    for (; i < value.length && value[i] < next; i++)
      visitor(size[i], weight[i], value[i], 0, value[i], value[i]);
    if (group) visitor(group.size, group.weight, group.mean, group.variance, group.min, group.max);
  }
}

/**
 * Merges neighbours, in one greedy pass, into groups that are narrow in both rank and value. As in a t-digest
 * (Dunning & Ertl, 2019) they shrink towards the tails. A value too frequent for one group stays alone, and
 * is left out of the ranks, so a large pile does not coarsen the rest.
 */
export function regroup(groups: readonly Group[], values: Values, seen: number): Bin[] {
  const isHeavy = (size: number, min: number, max: number) => min === max && size > BULK_SHARE * seen;
  let ranked = 0;
  visit(groups, values, (size, _weight, _mean, _variance, min, max) => {
    if (!isHeavy(size, min, max)) ranked += size;
  });
  const quartiles: number[] = [];
  let rank = 0;
  visit(groups, values, (size, _weight, mean, _variance, min, max) => {
    if (!isHeavy(size, min, max)) rank += size;
    while (quartiles.length < 3 && 4 * rank >= (quartiles.length + 1) * ranked) quartiles.push(mean);
  });
  const [lowerQuartile, median, upperQuartile] = quartiles;

  const bins: Bin[] = [];
  const open = { size: 0, weight: 0, anchor: 0, sum: 0, squares: 0, min: 0, max: 0, maxSize: 0, maxWidth: 0 };
  const close = () => {
    const { size, weight, min, max, maxSize } = open;
    const offset = open.sum / weight;
    const staysExact = min === max && 2 * size > maxSize;
    bins.push({
      size,
      weight,
      mean: open.anchor + offset,
      variance: Math.max(0, open.squares / weight - offset * offset),
      min,
      max,
      maxWidth: staysExact ? 0 : open.maxWidth,
      maxShare: staysExact ? Infinity : (HEADROOM * maxSize) / seen,
    });
  };
  rank = 0;
  visit(groups, values, (size, weight, mean, variance, min, max) => {
    const width = Math.max(max, open.max) - Math.min(min, open.min);
    const fits = width === 0 || (open.size + size <= open.maxSize && width <= open.maxWidth);
    if (open.size === 0 || !fits) {
      if (open.size > 0) close();
      open.size = open.weight = open.sum = open.squares = 0;
      open.anchor = mean;
      open.min = min;
      open.max = max;
      open.maxSize = Math.min(BULK_SHARE * ranked, TAIL_SHARE * Math.min(rank, ranked - rank));
      open.maxWidth = WIDTH_SHARE * Math.max(upperQuartile - lowerQuartile, 2 * Math.abs(mean - median));
    }
    const deviation = mean - open.anchor;
    open.size += size;
    open.weight += weight;
    open.sum += weight * deviation;
    open.squares += weight * (variance + deviation * deviation);
    open.min = Math.min(open.min, min);
    open.max = Math.max(open.max, max);
    if (!isHeavy(size, min, max)) rank += size;
  });
  close();
  return bins;
}
