import { thin, type Draw, type MixtureDistribution } from "@dsba/fit";
import * as Plot from "@observablehq/plot";
import type { Axis, Chart, Panel } from "../drawing/chart";
import { band, line } from "../drawing/marks";
import type { View } from "../options";
import { along, isOn, stretchAt } from "../sample/value-axis";

export const DRAWS_SHOWN = 8;
const STEPS = 200;

/** The probability that a draw's density, without its point masses, gives to each step between `edges`. */
export function massesBetween(draw: Draw, edges: readonly number[]): number[] {
  const { piles } = draw;
  const below = edges.map((edge) =>
    piles.reduce((p, { value, probability }) => p - (value <= edge ? probability : 0), draw.cdf(edge)),
  );
  return below.slice(1).map((p, i) => Math.max(0, p - below[i]));
}

/** A panel for each of a few draws. Heights are averages over small steps, so that no narrow component is missed. */
export function drawsChart(distribution: MixtureDistribution, x: Axis, title: string, view: View): Chart {
  const { theme } = view;
  const [colour] = theme.series;
  const edges = Array.from({ length: STEPS + 1 }, (_, i) => along(x, i / STEPS));
  const indices = thin(distribution.length, DRAWS_SHOWN);
  const panels = Array.from(indices, (index, place): Panel => {
    const draw = distribution.draw(index);
    const curve = massesBetween(draw, edges).map((mass, i) => {
      const at = along(x, (i + 0.5) / STEPS);
      const height = (mass * stretchAt(x, at)) / (edges[i + 1] - edges[i]);
      return { at, estimate: height, lower: 0, upper: height };
    });
    const top = Math.max(...curve.map(({ upper }) => upper));
    return {
      x: place < indices.length - view.columns ? { ...x, label: undefined } : x,
      y: { domain: [0, 1.05 * top || 1], ticks: new Map() },
      marks: [
        band(curve, colour),
        line(
          curve.map(({ at, upper }) => [at, upper]),
          { stroke: colour, strokeWidth: 1.3 },
        ),
        Plot.ruleX(isOn(x, draw.mean) ? [draw.mean] : [], {
          stroke: theme.accent,
          strokeWidth: 1.5,
          strokeDasharray: "4 3",
        }),
      ],
      height: 64,
    };
  });
  return {
    title,
    legend: [
      { label: "One draw's density", shape: "line", colour },
      { label: "Its mean", shape: "dashes", colour: theme.accent },
    ],
    panels,
    notes: [
      "Each panel has its own vertical scale.",
      ...(distribution.mixtures.piles.length > 0 ? ["Point masses are not drawn."] : []),
    ],
  };
}
