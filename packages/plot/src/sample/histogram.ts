import type { Axis } from "../drawing/chart";
import { empiricalQuantiles, type Empirical } from "./empirical";
import { along } from "./value-axis";

export interface Bin {
  readonly lower: number;
  readonly upper: number;
  readonly share: number;
  /** The share for each unit of the axis. */
  readonly height: number;
}

/** Bins about half as wide as Freedman and Diaconis's, since a mixture's detail is finer than its quartiles. */
function binCount(sample: Empirical, { domain: [from, to], log }: Axis, most: number): number {
  const [first, third] = empiricalQuantiles(sample, [0.25, 0.75]);
  const spread = log ? Math.log(third / first) / Math.log(to / from) : (third - first) / (to - from);
  const root = Math.sqrt(sample.size);
  const wanted = Math.max(Math.cbrt(sample.size) / (1.1 * spread) || 0, 1.4 * root);
  // Censoring leaves fewer observations than the size says.
  return Math.round(Math.max(10, Math.min(most, wanted, (sample.estimator === "plain" ? 5 : 1.2) * root)));
}

/** Rounded data get bins of a whole number of steps, with edges halfway between values that can be recorded. */
function edgesOf(sample: Empirical, axis: Axis, count: number): number[] {
  const { resolution, spans } = sample;
  const [start, end] = axis.domain;
  const half = resolution / 2;
  const from = Math.max(start, spans[0].lower - half);
  const to = Math.min(end, spans[spans.length - 1].upper + half);
  if (axis.log || resolution === 0 || from >= to) {
    return Array.from({ length: count + 1 }, (_, i) => along(axis, i / count));
  }
  const width = resolution * Math.max(1, Math.round((end - start) / count / resolution));
  const anchor = spans[spans.length >> 1].upper - half;
  const first = anchor + resolution * Math.floor((from - anchor) / resolution + 1e-6);
  const inner = Array.from({ length: Math.floor((to - first) / width) }, (_, i) => first + (i + 1) * width);
  return [from, ...inner.filter((edge) => edge > from + 0.4 * width && edge < to - 0.4 * width), to];
}

/**
 * The histogram of what is not a point mass. A rounded value is spread over its rounding interval, as the
 * likelihood spreads it, so that no choice of edges can alias against the rounding.
 */
export function histogram(
  sample: Empirical,
  axis: Axis,
  support: readonly [number, number],
  most: number,
): Bin[] {
  const edges = edgesOf(sample, axis, binCount(sample, axis, most));
  const shares = new Float64Array(edges.length - 1);
  let first = 0;
  for (const span of sample.spans) {
    if (span.lower === -Infinity || (span.lower === span.upper && sample.piles.includes(span.lower)))
      continue;
    const half = Math.min(sample.resolution / 2, span.lower - support[0], support[1] - span.upper);
    const [lower, upper] =
      span.lower < span.upper ? [span.lower, span.upper] : [span.lower - half, span.upper + half];
    while (first < shares.length - 1 && edges[first + 1] < span.lower - sample.resolution) first++;
    for (let i = first; i < shares.length && edges[i] <= upper; i++) {
      const overlap = Math.min(upper, edges[i + 1]) - Math.max(lower, edges[i]);
      if (lower < upper) shares[i] += (span.weight * Math.max(0, overlap)) / (upper - lower);
      else if (lower < edges[i + 1] || (lower === edges[i + 1] && i === shares.length - 1))
        shares[i] += span.weight;
    }
  }
  return Array.from(shares, (share, i) => {
    const [lower, upper] = [edges[i], edges[i + 1]];
    return { lower, upper, share, height: share / (axis.log ? Math.log10(upper / lower) : upper - lower) };
  });
}
