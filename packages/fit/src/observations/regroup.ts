import type { Bin } from "./bins";
import type { Group } from "./group";
import type { Values } from "./value-table";

/** A merged group holds at most this share of the observations, */
const BULK_SHARE = 1 / 8192;
/** and at most this share of those beyond it, so that the 128 outermost at each end stay exact. */
const TAIL_SHARE = 1 / 64;
/** Its width is at most this share of the interquartile range, or of twice its distance from the median. */
const WIDTH_SHARE = 1 / 1024;
/** Between merges a group may outgrow its share by this factor, which leaves room for chance. */
const HEADROOM = 3;

/** Groups and single values together in ascending order, as columns: an object for each value would cost more. */
function interleave(groups: readonly Group[], values: Values): Record<keyof Group, Float64Array> {
  const length = groups.length + values.value.length;
  const [size, weight, mean, variance, min, max] = Array.from({ length: 6 }, () => new Float64Array(length));
  for (let at = 0, i = 0; at < length; at++) {
    const next = at - i;
    if (next === groups.length || (i < values.value.length && values.value[i] < groups[next].mean)) {
      size[at] = values.size[i];
      weight[at] = values.weight[i];
      mean[at] = min[at] = max[at] = values.value[i++];
    } else {
      const group = groups[next];
      size[at] = group.size;
      weight[at] = group.weight;
      mean[at] = group.mean;
      variance[at] = group.variance;
      min[at] = group.min;
      max[at] = group.max;
    }
  }
  return { size, weight, mean, variance, min, max };
}

/**
 * Merges neighbours, in one greedy pass, into groups that are narrow in both rank and value. As in a t-digest
 * (Dunning & Ertl, 2019) they shrink towards the tails. A value too frequent for one group stays alone, and
 * is left out of the ranks, so a large pile does not coarsen the rest.
 */
export function regroup(groups: readonly Group[], values: Values, seen: number): Bin[] {
  const { size, weight, mean, variance, min, max } = interleave(groups, values);
  const rank = new Float64Array(size.length + 1);
  for (let i = 0; i < size.length; i++) {
    const isHeavy = min[i] === max[i] && size[i] > BULK_SHARE * seen;
    rank[i + 1] = rank[i] + (isHeavy ? 0 : size[i]);
  }
  const ranked = rank[size.length];
  let quartile = 0;
  const [lowerQuartile, median, upperQuartile] = [0.25, 0.5, 0.75].map((p) => {
    while (rank[quartile + 1] < p * ranked) quartile++;
    return mean[quartile];
  });

  const bins: Bin[] = [];
  for (let i = 0; i < size.length;) {
    const anchor = mean[i];
    const maxSize = Math.min(BULK_SHARE * ranked, TAIL_SHARE * Math.min(rank[i], ranked - rank[i]));
    const maxWidth = WIDTH_SHARE * Math.max(upperQuartile - lowerQuartile, 2 * Math.abs(anchor - median));
    let binSize = 0;
    let binWeight = 0;
    let sum = 0;
    let squares = 0;
    let low = min[i];
    let high = max[i];
    for (; i < size.length; i++) {
      const from = min[i] < low ? min[i] : low;
      const to = max[i] > high ? max[i] : high;
      if (binSize > 0 && to > from && (binSize + size[i] > maxSize || to - from > maxWidth)) break;
      const deviation = mean[i] - anchor;
      binSize += size[i];
      binWeight += weight[i];
      sum += weight[i] * deviation;
      squares += weight[i] * (variance[i] + deviation * deviation);
      low = from;
      high = to;
    }
    const offset = sum / binWeight;
    const staysExact = low === high && 2 * binSize > maxSize;
    bins.push({
      size: binSize,
      weight: binWeight,
      mean: anchor + offset,
      variance: Math.max(0, squares / binWeight - offset * offset),
      min: low,
      max: high,
      maxWidth: staysExact ? 0 : maxWidth,
      maxShare: staysExact ? Infinity : (HEADROOM * maxSize) / seen,
    });
  }
  return bins;
}
