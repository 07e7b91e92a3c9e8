import type { MixtureDistribution } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import { extent, quantileOf, type Axis } from "../drawing/chart";
import type { View } from "../options";
import { empiricalQuantiles, type Empirical } from "./empirical";

/** A distribution, with the sample that it describes if there is one. */
export interface Series {
  readonly distribution: MixtureDistribution;
  readonly sample?: Empirical;
  /** A group's name. */
  readonly name?: string;
}

/** A tail is heavy if the 99.5% point is this many times the median. */
const HEAVY = 15;
const PILOT_SIZE = 4000;

/** The 0.2%, 50% and 99.5% points and the greatest of the positive values, observed or else predicted. */
function landmarks({ distribution, sample }: Series): number[] {
  const probabilities = [0.002, 0.5, 0.995, 1 - 1e-9];
  if (!sample) {
    const positive = distribution
      .sample(PILOT_SIZE, { seed: 0 })
      .filter((value) => value > 0)
      .sort();
    return probabilities.map((p) => quantileOf(positive, Math.min(p, 0.998)));
  }
  const spans = sample.spans.filter(({ lower }) => lower > 0);
  const total = spans.reduce((sum, { weight }) => sum + weight, 0);
  return empiricalQuantiles(
    { ...sample, spans },
    probabilities.map((p) => p * total),
  );
}

function isHeavy(series: Series): boolean {
  const { distribution, sample } = series;
  if (!sample || distribution.support[0] < 0 || distribution.support[1] < Infinity) return false;
  const [, median, high] = landmarks(series);
  return high > HEAVY * median;
}

function logRange(series: Series): number[] {
  const [low, , , greatest] = landmarks(series);
  if (!(low > 0))
    throw new InputError("there are no positive values for a log axis; use the linear scale", "scale");
  const margin = Math.max(1.05, (greatest / low) ** 0.04);
  return [low / margin, Math.min(greatest * margin, series.distribution.support[1])];
}

/** The distribution's own range, moved out to take in observations that are near, and in where there are none. */
function linearRange({ distribution, sample }: Series): number[] {
  const [lower, upper] = distribution.range();
  if (!sample) return [lower, upper];
  const reach = upper - lower;
  const seen = [...sample.spans.flatMap((span) => [span.lower, span.upper]), ...sample.censoredAt];
  const near = seen.filter((value) => value > lower - reach && value < upper + reach);
  const [tight, loose] = [extent(near, 0.03), extent(near, Math.max(0.1, 3 / sample.size))];
  const [first, last] = distribution.support;
  const from = Math.min(tight[0], Math.max(lower, loose[0])) - sample.resolution / 2;
  const to = Math.max(tight[1], Math.min(upper, loose[1])) + sample.resolution / 2;
  return [Math.max(first, from), Math.min(last, to)];
}

/** One axis on which all the series can be seen. */
export function valueAxis(all: readonly Series[], { scale, range, label = "value" }: View): Axis {
  const log = scale ? scale === "log" : (!range || range[0] > 0) && all.some(isHeavy);
  if (log && range && range[0] <= 0) {
    throw new InputError(`a log axis cannot start at ${range[0]}; give a positive range`, "range");
  }
  const domain = range ?? extent(all.flatMap(log ? logRange : linearRange));
  return { domain, log, label: log ? `${label} (log scale)` : label };
}

/** The value at a share of the way along an axis. */
export function along({ domain: [lower, upper], log }: Axis, share: number): number {
  return log ? lower * (upper / lower) ** share : lower + share * (upper - lower);
}

/** Evenly spaced points. The ends are moved in a little, since a density may be undefined on a bound. */
export function gridOn(axis: Axis, points: number): number[] {
  return Array.from({ length: points }, (_, i) => along(axis, (i + 0.2) / (points - 0.6)));
}

export function isOn({ domain: [lower, upper] }: Axis, value: number): boolean {
  return value >= lower && value <= upper;
}

/** What turns a density into one per unit of the axis, so that area is still probability. */
export function stretchAt({ log }: Axis, value: number): number {
  return log ? value * Math.LN10 : 1;
}
