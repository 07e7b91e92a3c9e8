import type { CurvePoint } from "@dsba/fit";
import * as Plot from "@observablehq/plot";
import { quantileOf, type Axis, type Chart, type Key } from "../drawing/chart";
import { line } from "../drawing/marks";
import { seriesColour } from "../drawing/theme";
import type { View } from "../options";
import { cdfSteps, type Empirical } from "../sample/empirical";
import { gridOn, isOn, valueAxis, type Series } from "../sample/value-axis";
import { overlay } from "./overlay";

const POINTS = 160;
const TAIL_DRAWS = 1000;
const MOST_CENSORING_MARKS = 200;

/** The grid, with a point on each side of every jump. */
function gridWithJumps({ distribution }: Series, x: Axis): number[] {
  const gap = 1e-9 * (x.domain[1] - x.domain[0]);
  const jumps = distribution.mixtures.piles.filter((value) => isOn(x, value));
  return [...gridOn(x, POINTS), ...jumps.flatMap((value) => [value - gap, value])]
    .filter((value) => !x.log || value > 0)
    .sort((a, b) => a - b);
}

/** The customary ticks on a Kaplan–Meier curve, where observations were censored. */
function censoringMarks(
  { censoredAt, estimator }: Empirical,
  steps: readonly [number, number][],
  x: Axis,
  stroke: string,
) {
  if (estimator !== "Kaplan–Meier" || censoredAt.length > MOST_CENSORING_MARKS) return null;
  const points = censoredAt
    .filter((at) => isOn(x, at))
    .map((at) => [at, steps.findLast(([from]) => from <= at)?.[1]]);
  return Plot.vector(points, { shape: "spike", r: 0, length: 7, anchor: "middle", stroke, strokeWidth: 1 });
}

/** The cdf or the survival function, with the sample's own. On a log axis, survival is on a log scale too. */
export function tailChart(all: readonly Series[], kind: "cdf" | "survival", view: View): Chart {
  const { theme, level } = view;
  const x = valueAxis(all, view);
  const log = kind === "survival" && x.log;
  const least = log ? 0.2 / Math.max(...all.map(({ sample }) => sample?.size ?? 200)) : 0;
  // Just under the axis, since a log scale has no place for 0.
  const floored = (p: number) => Math.max(p, least / 10);
  const curves = all.map((series) =>
    series.distribution[kind](gridWithJumps(series, x), { level, maxDraws: TAIL_DRAWS }).map(
      ({ at, estimate, lower, upper }) => ({
        at,
        estimate: floored(estimate),
        lower: floored(lower),
        upper: floored(upper),
      }),
    ),
  );
  const fitted = overlay(all, curves, view);
  const observed = all.flatMap(({ sample, name }, i) => {
    if (!sample) return [];
    const stroke = name === undefined ? theme.text : seriesColour(theme, i);
    const steps = cdfSteps(sample, x.domain).map(([at, p]): [number, number] => [
      at,
      floored(kind === "cdf" ? p : 1 - p),
    ]);
    return [
      line(steps, { stroke, strokeWidth: 1 }),
      kind === "survival" ? censoringMarks(sample, steps, x, stroke) : null,
    ];
  });
  const [{ sample, name }] = all;
  const data: Key[] =
    sample && name === undefined ? [{ label: sample.name, shape: "line", colour: theme.text }] : [];
  const label = kind === "cdf" ? "probability at or below" : `probability above${log ? " (log scale)" : ""}`;
  return {
    title: kind === "cdf" ? "Distribution function" : "Survival function",
    legend: [...fitted.legend, ...data],
    panels: [
      { x, y: { domain: [least, log ? 1.2 : 1.01], log, label }, marks: [...fitted.marks, ...observed] },
    ],
    notes: [...fitted.notes, ...(name === undefined ? [] : ["Thin steps are the data."])],
  };
}

/** The hazard, as far as enough of the distribution survives for the data to say anything about it. */
export function hazardChart(all: readonly Series[], view: View): Chart {
  const whole = valueAxis(all, view);
  const ends = all.map(({ distribution, sample }) => {
    const left = Math.min(0.1, Math.max(0.002, 5 / (sample?.size ?? 100)));
    const [{ estimate }] = distribution.quantile(1 - left, { maxDraws: 100 });
    return estimate > whole.domain[0] ? Math.min(estimate, whole.domain[1]) : whole.domain[1];
  });
  const upTo = (end: number): Axis => (view.range ? whole : { ...whole, domain: [whole.domain[0], end] });
  const curves = all.map(({ distribution }, i) =>
    distribution.hazard(gridOn(upTo(ends[i]), POINTS), { level: view.level, maxDraws: TAIL_DRAWS }),
  );
  const high = (key: keyof CurvePoint, p: number) =>
    quantileOf(
      Float64Array.from(curves.flat(), (point) => point[key])
        .filter(Number.isFinite)
        .sort(),
      p,
    );
  const top = Math.min(high("upper", 1), 2 * high("estimate", 0.99));
  const { marks, legend, notes } = overlay(all, curves, view);
  return {
    title: "Hazard",
    legend,
    panels: [{ x: upTo(Math.max(...ends)), y: { domain: [0, 1.05 * top || 1], label: "hazard" }, marks }],
    notes,
  };
}
