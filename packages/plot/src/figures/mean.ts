import { mixtureModel, type Posterior } from "@dsba/fit";
import { normal } from "@dsba/sba-core";
import * as Plot from "@observablehq/plot";
import { extent, quantileOf, type Axis, type Chart } from "../drawing/chart";
import { band, bars, line } from "../drawing/marks";
import type { View } from "../options";
import { empiricalOfValues } from "../sample/empirical";
import { histogram } from "../sample/histogram";
import { gridOn } from "../sample/value-axis";
import { decimalText, estimateTexts, numberText, percentText } from "../wording";
import { intervalKey } from "./intervals";

const POINTS = 300;
const meanLabel = ({ label }: View) => (label === undefined ? "mean" : `mean of ${label}`);

/** The prior probability that the mean lies between two values, with its law restricted to the support. */
function priorMass(
  { record, kernel, support }: Posterior,
  { extensions }: View,
): (from: number, to: number) => number {
  const { mean, units } = mixtureModel(record, 1, { kernel, ...extensions });
  const below = (y: number) => {
    if (typeof mean === "number") return Number(y >= mean);
    if (!("link" in mean)) return mean.cdf(y);
    if (kernel.support === "real") return mean.link.cdf(y);
    const x = Math.abs((y - units.origin) / units.scale);
    return mean.link.cdf(
      Math.log(kernel.support === "unit" ? x / Math.max(0, 1 - x) : Math.abs(y - units.origin)),
    );
  };
  const total = below(support[1]) - below(support[0]);
  return (from, to) => (below(to) - below(from)) / total;
}

/** The prior's density over the histogram of the mean's draws. */
function learntMeanChart(posterior: Posterior, view: View): Chart {
  const { theme, level } = view;
  const { support } = posterior;
  const means = Float64Array.from({ length: posterior.length }, (_, i) => posterior.draw(i).mean).sort();
  const [from, to] = extent([quantileOf(means, 0.002), quantileOf(means, 0.998)], 0.6);
  const x: Axis = { domain: [Math.max(from, support[0]), Math.min(to, support[1])], label: meanLabel(view) };
  const bins = histogram(empiricalOfValues(means), x, support, 70);
  const massOf = priorMass(posterior, view);
  const grid = gridOn(x, POINTS);
  const prior = grid
    .slice(1)
    .map((at, i) => [(at + grid[i]) / 2, massOf(grid[i], at) / (at - grid[i])] as const);
  const top = Math.max(...bins.map(({ height }) => height), ...prior.map(([, height]) => height));
  const estimate = posterior.mean({ level });
  const [centre, interval] = estimateTexts(estimate);
  const [colour] = theme.series;
  return {
    title: "The mean: prior and posterior",
    legend: [
      { label: "Posterior", shape: "band", colour },
      intervalKey(view),
      { label: "Prior", shape: "dashes", colour: theme.accent },
    ],
    panels: [
      {
        x,
        y: { domain: [0, 1.05 * top], label: "density" },
        marks: [
          bars(bins, colour, 0.3),
          line(prior, { stroke: theme.accent, strokeDasharray: "5 4" }),
          Plot.ruleY([estimate], { x1: "lower", x2: "upper", y: 0, stroke: colour, strokeWidth: 4 }),
          Plot.dot([estimate], { x: "estimate", y: 0, fill: colour, r: 5 }),
        ],
        height: 220,
      },
    ],
    notes: [
      `The mean is ${centre} (${interval}). The axis holds ${percentText(massOf(...x.domain), 2)} of the prior.`,
    ],
  };
}

/** Where the sample's mean falls among those that sampling would give, by the central limit theorem. */
function fixedMeanChart({ record: { description } }: Posterior, fixed: number, view: View): Chart {
  const { theme, level } = view;
  const { mean, sd, effectiveSize } = description;
  const se = sd / Math.sqrt(effectiveSize);
  const law = normal(fixed, se);
  const x: Axis = {
    domain: extent([fixed - 3.6 * se, fixed + 3.6 * se, mean], 0.06),
    label: meanLabel(view),
  };
  const curve = (reach: number) =>
    gridOn({ domain: [fixed - reach, fixed + reach] }, POINTS).map((at) => {
      const height = Math.exp(law.logDensity(at));
      return { at, estimate: height, lower: 0, upper: height };
    });
  const [colour] = theme.series;
  const marks = [
    band(curve(law.quantile((1 + level) / 2) - fixed), colour),
    line(
      curve(4 * se).map(({ at, estimate }) => [at, estimate]),
      { stroke: colour },
    ),
    Plot.ruleX([fixed], { stroke: theme.text, strokeWidth: 1.5, strokeDasharray: "5 4" }),
    Plot.ruleX([mean], { stroke: theme.accent, strokeWidth: 2 }),
  ];
  const [observed] = estimateTexts({ estimate: mean, lower: mean - se, upper: mean + se });
  return {
    title: "The fixed mean against the sample's",
    legend: [
      { label: "Fixed mean", shape: "dashes", colour: theme.text },
      { label: "Sample mean", shape: "line", colour: theme.accent },
      { label: `${percentText(level)} of sample means`, shape: "band", colour },
    ],
    panels: [
      { x, y: { domain: [0, 1.08 * Math.exp(law.logDensity(fixed))], label: "density" }, marks, height: 220 },
    ],
    notes: [
      `The sample mean, ${observed}, is ${decimalText(Math.abs(mean - fixed) / se, 1)} standard errors from the fixed mean, ${numberText(fixed, 12)}.`,
      "The curve is the normal approximation to its sampling distribution.",
    ],
  };
}

export function meanChart(posterior: Posterior, view: View): Chart {
  const { mean } = posterior.record.model;
  return typeof mean === "number" ? fixedMeanChart(posterior, mean, view) : learntMeanChart(posterior, view);
}
