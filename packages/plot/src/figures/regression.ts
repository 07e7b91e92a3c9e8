import type { RegressionPosterior } from "@dsba/regression";
import * as Plot from "@observablehq/plot";
import { extent, type Chart, type Key } from "../drawing/chart";
import type { View } from "../options";
import { estimateTexts, shorten } from "../wording";
import { intervalKey, intervalPanel } from "./intervals";

/** More coefficients than this share one axis. */
const MOST_PANELS = 12;

/** What the mixture describes in each kind of regression: one of them, and all of them. */
export const MIXED = {
  linear: { one: "error", all: "errors" },
  "random intercept": { one: "group effect", all: "group effects" },
  "meta-analysis": { one: "true effect", all: "true effects" },
} as const;

/** Each coefficient's interval against zero. Their units differ, so each has its own axis while there is room. */
export function coefficientChart(regression: RegressionPosterior, view: View): Chart {
  const { theme, level } = view;
  const coefficients = regression.coefficients({ level });
  const legend: Key[] = [intervalKey(view), { label: "Zero", shape: "dashes", colour: theme.muted }];
  if (coefficients.length > MOST_PANELS) {
    const slopes = coefficients.filter(({ name }) => name !== "(Intercept)");
    const panels = [intervalPanel(slopes, { theme, label: "coefficient", reference: 0 })];
    return {
      title: "Coefficients",
      legend,
      panels,
      notes: slopes.length < coefficients.length ? ["The intercept is left out."] : [],
    };
  }
  const panels = coefficients.map((coefficient) => {
    const { name, lower, upper } = coefficient;
    const [estimate, interval] = estimateTexts(coefficient);
    const panel = intervalPanel([{ ...coefficient, name: "" }], { theme, reference: 0 });
    return {
      ...panel,
      x: { domain: extent([0, lower, upper], 0.12) },
      title: `${shorten(name, 24)}: ${estimate} (${interval})`,
      height: 28,
    };
  });
  return {
    title: "Coefficients",
    legend,
    panels,
    notes: panels.length > 1 ? ["Each coefficient has its own axis."] : [],
  };
}

/** Each group's effect; in a meta-analysis, a forest plot with each study's own estimate beside its true effect. */
export function effectsChart(regression: RegressionPosterior, view: View): Chart {
  const { theme, level } = view;
  const { kind, data } = regression.record.problem;
  const meta = kind === "meta-analysis";
  const reported = new Map(Array.from(data.group, (group, row) => [group, data.lower[row]]));
  const effects = regression.groupEffects({ level, maxDraws: 1000 }).map((effect, group) => ({
    ...effect,
    name: effect.group,
    observed: meta && effect.rows === 1 ? reported.get(group) : undefined,
  }));
  const { estimate, lower, upper } = regression.distribution.mean({ level });
  const panel = intervalPanel(effects, { theme, label: MIXED[kind].one, reference: estimate });
  const pooled = lower < upper;
  const shading = Plot.rectX([{ lower, upper }], {
    x1: "lower",
    x2: "upper",
    fill: theme.bars,
    fillOpacity: 0.4,
  });
  return {
    title: meta ? "The effect in each study" : "The effect of each group",
    legend: [
      intervalKey(view),
      ...(meta ? [{ label: "As reported", shape: "dot", colour: theme.accent } as const] : []),
      { label: pooled ? "Pooled effect" : "Zero", shape: "dashes", colour: theme.muted },
    ],
    panels: [pooled ? { ...panel, marks: [shading, ...panel.marks] } : panel],
    notes: pooled ? ["Shading marks the pooled effect's interval."] : [],
  };
}
