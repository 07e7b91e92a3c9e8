import type { CurvePoint, MixtureDistribution } from "@dsba/fit";
import { range } from "d3-array";

export interface Bar {
  readonly from: number;
  readonly to: number;
  readonly density: number;
}

/** All that a density chart draws. It is plain data, so a worker or the site's build can compute it. */
export interface Picture {
  readonly label: string;
  readonly domain: readonly [number, number];
  readonly bars: readonly Bar[];
  readonly curve: readonly CurvePoint[];
  readonly mean?: number;
  /** The curve leaves these out. Each estimate is a probability. */
  readonly pointMasses?: readonly { readonly value: number; readonly estimate: number }[];
  /** How many rows lie off the axis, point masses aside. */
  readonly offAxis: number;
}

export interface Values {
  readonly label: string;
  /** NaN where missing. */
  readonly values: Float64Array;
  /** How much a row counts. */
  readonly weightOf: (row: number) => number;
  /** A histogram of censored times would mislead, so none is drawn. */
  readonly censored: boolean;
}

const CURVE_POINTS = 240;
const MOST_BARS = 80;
/** The picture ends this many interdecile ranges past the outer deciles, so a heavy tail cannot flatten it. */
const FENCE = 2.5;

/** About 3∛n bars. Each spans a whole number of the smallest gap, so rounding makes no comb. */
function barsOf({ values, weightOf }: Values, piles: readonly number[]): Bar[] {
  const shown = (value: number) => !Number.isNaN(value) && !piles.includes(value);
  const sorted = values.filter(shown).sort();
  const [min = 0, low = 0, high = 0, max = 0] = [0, 0.1, 0.9, 1].map((p) =>
    sorted.at(Math.round(p * (sorted.length - 1))),
  );
  if (min === max) return [];
  const reach = FENCE * (high - low) || Infinity;
  const inside = sorted.filter((value) => low - reach <= value && value <= high + reach);
  const span = inside[inside.length - 1] - inside[0] || max - min;
  const gap = inside.reduce((least, value, i) => Math.min(least, value - inside[i - 1] || least), span);
  const wanted = span / Math.min(MOST_BARS, Math.max(3 * Math.cbrt(inside.length), 8));
  const width = gap > wanted / 1000 ? gap * Math.ceil(wanted / gap) : wanted;
  const start = inside[0] - gap / 2;
  const weights = new Float64Array(Math.floor((span + gap / 2) / width) + 1);
  let total = 0;
  values.forEach((value, row) => {
    const weight = Number.isNaN(value) ? 0 : weightOf(row) || 0;
    const bar = Math.floor((value - start) / width);
    total += weight;
    if (shown(value) && bar >= 0 && bar < weights.length) weights[bar] += weight;
  });
  return Array.from(weights, (weight, bar) => ({
    from: start + bar * width,
    to: start + (bar + 1) * width,
    density: weight / total / width || 0,
  }));
}

/** The data alone, without the values that a fit treats as point masses. */
export function dataPicture(data: Values, piles: readonly number[] = []): Picture {
  const bars = barsOf(data, piles);
  const only = data.values.find(Number.isFinite) ?? 0;
  const [from, to] = bars.length > 0 ? [bars[0].from, bars[bars.length - 1].to] : [only - 1, only + 1];
  const margin = (to - from) / 10;
  const isOffAxis = (value: number) =>
    (value < from - margin || value > to + margin) && !piles.includes(value);
  return {
    label: data.label,
    domain: [from - margin, to + margin],
    offAxis: data.values.filter(isOffAxis).length,
    bars: data.censored ? [] : bars,
    curve: [],
  };
}

/** Adds the density and its band, on the data's own axis, which therefore holds still while the chains run. */
export function fitPicture(picture: Picture, distribution: MixtureDistribution, maxDraws?: number): Picture {
  const [lower, upper] = distribution.support;
  const domain = [Math.max(lower, picture.domain[0]), Math.min(upper, picture.domain[1])] as const;
  const grid = range(CURVE_POINTS).map(
    (i) => domain[0] + ((i + 0.5) / CURVE_POINTS) * (domain[1] - domain[0]),
  );
  const curve = distribution.density(grid, { maxDraws });
  const mean = distribution.mean({ maxDraws }).estimate;
  return { ...picture, domain, curve, mean, pointMasses: distribution.pointMasses({ maxDraws }) };
}
