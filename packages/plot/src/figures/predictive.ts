import { summarise, thin, type MixtureDistribution } from "@dsba/fit";
import { createRandom, type Random } from "@dsba/random";
import * as Plot from "@observablehq/plot";
import { extent, type Axis, type Chart, type Panel } from "../drawing/chart";
import { band, line } from "../drawing/marks";
import { clipped } from "../drawing/panel";
import { BAND_OPACITY } from "../drawing/theme";
import type { View } from "../options";
import { empiricalQuantiles, type Empirical } from "../sample/empirical";
import { histogram } from "../sample/histogram";
import { valueAxis } from "../sample/value-axis";
import { percentText } from "../wording";
import { massesBetween } from "./draws";

const REPLICATES = 400;
const QUANTILES = 40;

/** A binomial variate in log n steps, by placing the median of n uniform values (Devroye, 1986, X.4.3). */
function binomial(random: Random, n: number, p: number): number {
  if (n === 0 || !(p > 0)) return 0;
  const rank = Math.ceil(n / 2);
  const median = random.beta(rank, n + 1 - rank);
  return median < p
    ? rank + binomial(random, n - rank, (p - median) / (1 - median))
    : binomial(random, rank - 1, p / median);
}

/** The order statistics of n uniform values at ascending ranks, from gamma spacings. */
function uniformOrderStatistics(random: Random, n: number, ranks: readonly number[]): number[] {
  let sum = 0;
  const sums = [...ranks, n + 1].map((rank, i) => (sum += random.gamma(rank - (ranks[i - 1] ?? 0))));
  return ranks.map((_, i) => sums[i] / sum);
}

interface Check {
  readonly distribution: MixtureDistribution;
  readonly sample: Empirical;
  readonly x: Axis;
  readonly size: number;
  readonly random: Random;
}

/** The median and interval of each column of the replicates. */
function acrossReplicates(rows: readonly (readonly number[])[], level: number) {
  return rows[0].map((_, i) =>
    summarise(
      Float64Array.from(rows, (row) => row[i]),
      level,
      "median",
    ),
  );
}

function observedDots(
  points: readonly { at: number; observed: number; lower: number; upper: number }[],
  { theme }: View,
) {
  const fill = ({ observed, lower, upper }: (typeof points)[number]) =>
    observed < lower || observed > upper ? theme.accent : theme.text;
  return Plot.dot(points, { x: "at", y: "observed", r: 2.4, fill });
}

function countPanel({ distribution, sample, x, size, random }: Check, view: View): Panel {
  const bins = histogram(sample, x, distribution.support, 30);
  const edges = [bins[0].lower, ...bins.map(({ upper }) => upper)];
  const replicates = Array.from(thin(distribution.length, REPLICATES), (index) => {
    const draw = distribution.draw(index);
    return massesBetween(draw, edges).map((p) => binomial(random, size, p));
  });
  const points = acrossReplicates(replicates, view.level).map((counts, i) => {
    const { lower: from, upper: to, share } = bins[i];
    return {
      ...counts,
      from,
      to,
      at: x.log ? Math.sqrt(from * to) : (from + to) / 2,
      observed: Math.round(share * size),
    };
  });
  const [colour] = view.theme.series;
  const top = Math.max(1, ...points.flatMap(({ upper, observed }) => [upper, observed]));
  return {
    title: "Counts",
    x,
    y: { domain: [0, 1.05 * top], label: "observations in the bin" },
    marks: [
      Plot.rect(points, {
        x1: "from",
        x2: "to",
        y1: "lower",
        y2: "upper",
        fill: colour,
        fillOpacity: BAND_OPACITY,
        insetRight: 0.75,
      }),
      Plot.ruleY(points, {
        x1: "from",
        x2: "to",
        y: "estimate",
        stroke: colour,
        strokeWidth: 2,
        insetRight: 0.75,
        render: clipped,
      }),
      observedDots(points, view),
    ],
    height: 250,
  };
}

function quantilePanel({ distribution, sample, x, size, random }: Check, view: View): Panel {
  // Cosine spacing reaches further into the tails, where a misfit matters most.
  const spaced = (i: number) =>
    1 + Math.round(((size - 1) * (1 - Math.cos((Math.PI * i) / (QUANTILES - 1)))) / 2);
  const ranks = [...new Set(Array.from({ length: QUANTILES }, (_, i) => spaced(i)))];
  let last: number[] = [];
  const replicates = Array.from(thin(distribution.length, REPLICATES), (index) => {
    const draw = distribution.draw(index);
    return (last = uniformOrderStatistics(random, size, ranks).map((p, i) => draw.quantile(p, last[i])));
  });
  const observed = empiricalQuantiles(
    sample,
    ranks.map((rank) => (rank - 0.5) / size),
  );
  const half = sample.resolution / 2;
  // A far outlier is a point mass off the axis, and would squeeze every other quantile into a corner.
  const [least, most] = x.domain;
  const isOffAxis = (value: number) => sample.piles.includes(value) && (value < least || value > most);
  const points = acrossReplicates(replicates, view.level)
    .map(({ estimate, lower, upper }, i) => ({
      at: estimate,
      estimate,
      lower: Math.max(lower - half, x.log ? lower / 2 : -Infinity),
      upper: upper + half,
      observed: observed[i],
    }))
    .filter((point) => !isOffAxis(point.at) && !isOffAxis(point.observed))
    .filter((point) => (x.log ? point.observed > 0 && point.lower > 0 : Number.isFinite(point.observed)));
  const values = points.flatMap((point) => [point.at, point.observed]);
  const [from, to] = x.log ? extent(values.map(Math.log), 0.04).map(Math.exp) : extent(values, 0.04);
  const [colour] = view.theme.series;
  return {
    title: "Quantiles",
    x: { domain: [from, to], log: x.log, label: "replicated" },
    y: { domain: [from, to], log: x.log, label: "observed" },
    marks: [
      band(points, colour),
      line(
        points.map(({ at }) => [at, at]),
        { stroke: colour, strokeWidth: 1.5 },
      ),
      observedDots(points, view),
    ],
    height: 250,
  };
}

/** The sample's counts and quantiles against those of samples of its size, each simulated from one draw. */
export function predictiveChart(distribution: MixtureDistribution, sample: Empirical, view: View): Chart {
  const { theme, level } = view;
  const x = valueAxis([{ distribution, sample }], view);
  const check = {
    distribution,
    sample,
    x,
    size: Math.max(1, Math.round(sample.size)),
    random: createRandom(0),
  };
  return {
    title: "Predictive check",
    legend: [
      { label: sample.name, shape: "dot", colour: theme.text },
      { label: "Outside the band", shape: "dot", colour: theme.accent },
      { label: "Median replicate", shape: "line", colour: theme.series[0] },
      { label: `${percentText(level)} of replicates`, shape: "band", colour: theme.series[0] },
    ],
    panels: [countPanel(check, view), quantilePanel(check, view)],
    notes:
      sample.estimator === "plain"
        ? []
        : ["Replicates are not censored, so the bands are too narrow where much of the sample is."],
  };
}
