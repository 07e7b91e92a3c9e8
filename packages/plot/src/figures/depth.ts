import * as Plot from "@observablehq/plot";
import type { Chart } from "../drawing/chart";
import { bars, haloed } from "../drawing/marks";
import type { View } from "../options";
import { decimalText } from "../wording";

/** The posterior probability of each depth beside its prior one. */
export function depthChart(
  { min, weights }: { readonly min: number; readonly weights: readonly number[] },
  probabilities: readonly number[],
  { theme }: View,
): Chart {
  const total = weights.reduce((sum, weight) => sum + weight);
  const depths = probabilities.map((height, i) => {
    const depth = min + i;
    return { depth, lower: depth - 0.3, upper: depth + 0.3, height, prior: weights[i] / total };
  });
  const [colour] = theme.series;
  const top = Math.max(...depths.flatMap(({ height, prior }) => [height, prior]));
  const ticks = new Map(depths.map(({ depth }) => [depth, String(depth)]));
  const marks = [
    bars(depths, colour),
    Plot.ruleY(depths, {
      x1: ({ lower }) => lower - 0.1,
      x2: ({ upper }) => upper + 0.1,
      y: "prior",
      stroke: theme.accent,
      strokeWidth: 2,
      strokeDasharray: "5 4",
    }),
    Plot.text(depths, {
      x: "depth",
      // Above the prior's line, where that would cross the number.
      y: ({ height, prior }) => (prior > height && prior - height < 0.1 * top ? prior : height),
      text: ({ height }) => decimalText(height, 2),
      dy: -9,
      fill: theme.text,
      ...haloed(theme),
    }),
  ];
  return {
    title: "Depth of the tree",
    legend: [
      { label: "Posterior", shape: "bar", colour },
      { label: "Prior", shape: "dashes", colour: theme.accent },
    ],
    panels: [
      {
        x: { domain: [min - 0.6, min + depths.length - 0.4], ticks, label: "depth" },
        y: { domain: [0, 1.12 * top], label: "probability" },
        marks,
        height: 200,
      },
    ],
  };
}
