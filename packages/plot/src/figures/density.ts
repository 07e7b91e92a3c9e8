import * as Plot from "@observablehq/plot";
import type { Axis, Chart, Key } from "../drawing/chart";
import { bars, haloed } from "../drawing/marks";
import { seriesColour } from "../drawing/theme";
import type { View } from "../options";
import { totalWeight } from "../sample/censoring";
import { histogram } from "../sample/histogram";
import { along, gridOn, isOn, stretchAt, valueAxis, type Series } from "../sample/value-axis";
import { numberText, percentText } from "../wording";
import { CURVE_DRAWS, overlay } from "./overlay";

const POINTS = 300;
const MASSES_NAMED = 3;

function densityAxis(x: Axis, top: number): Axis {
  return { domain: [0, 1.05 * top || 1], label: x.log ? "density per factor of 10" : "density" };
}

/** The greatest value, leaving out the ends, where a density may be unbounded. */
function peak(values: readonly number[]): number {
  return Math.max(0, ...values.slice(2, -2).filter(Number.isFinite));
}

/** Point masses as stems, on a scale of their own on which the panel's height is a probability of 1. */
function pointMasses(all: readonly Series[], x: Axis, y: Axis, { theme, level }: View) {
  const masses = all
    .flatMap(({ distribution, name }, i) =>
      distribution.pointMasses({ level }).map((mass) => ({
        ...mass,
        top: mass.estimate * y.domain[1],
        text: `${percentText(mass.estimate, 2)} at ${numberText(mass.value, 6)}`,
        group: name === undefined ? "" : ` in ${name}`,
        colour: name === undefined ? theme.accent : seriesColour(theme, i),
      })),
    )
    .sort((a, b) => b.estimate - a.estimate);
  const shown = masses.filter(({ value }) => isOn(x, value));
  const hidden = masses.filter(({ value }) => !isOn(x, value));
  const named = all.length > 1 ? [] : shown.slice(0, MASSES_NAMED);
  const marks = [
    Plot.ruleX(shown, { x: "value", y1: 0, y2: "top", stroke: "colour", strokeWidth: 2.5 }),
    Plot.dot(shown, { x: "value", y: "top", fill: "colour", r: 4.5 }),
    ...named.map((mass) => {
      const side =
        mass.value > along(x, 0.5)
          ? ({ textAnchor: "end", dx: -8 } as const)
          : ({ textAnchor: "start", dx: 8 } as const);
      return Plot.text([mass], {
        x: "value",
        y: "top",
        text: "text",
        fill: "colour",
        fontWeight: "bold",
        dy: -8,
        ...side,
        ...haloed(theme),
      });
    }),
  ];
  const legend: Key[] = named.length > 0 ? [{ label: "Point mass", shape: "dot", colour: theme.accent }] : [];
  const listed = hidden.slice(0, MASSES_NAMED).map(({ text, group }) => text + group);
  const notes = [
    ...(shown.length > 0
      ? ["A stem is a point mass; the panel's full height stands for a probability of 1."]
      : []),
    ...(hidden.length > 0
      ? [
          `Point masses off the axis: ${listed.join("; ")}${hidden.length > MASSES_NAMED ? "; and more" : ""}.`,
        ]
      : []),
  ];
  return { marks, legend, notes };
}

function offAxisNotes({ sample }: Series, x: Axis): string[] {
  const off = totalWeight(
    sample?.spans.filter(({ upper }) => !isOn(x, upper) && !sample.piles.includes(upper)) ?? [],
  );
  return off > 1e-9 ? [`${percentText(off, 2)} of the data lie off the axis.`] : [];
}

/** The density with its band, over the histogram of a single sample. */
export function densityChart(all: readonly Series[], view: View): Chart {
  const { theme, level, width } = view;
  const x = valueAxis(all, view);
  const grid = gridOn(x, POINTS);
  const curves = all.map(({ distribution }) =>
    distribution.density(grid, { level, maxDraws: CURVE_DRAWS }).map(({ at, estimate, lower, upper }) => {
      const stretch = stretchAt(x, at);
      return { at, estimate: stretch * estimate, lower: stretch * lower, upper: stretch * upper };
    }),
  );
  const [{ distribution, sample }] = all;
  const bins =
    all.length === 1 && sample ? histogram(sample, x, distribution.support, Math.min(90, width / 7)) : [];
  const highest = (key: "estimate" | "upper") =>
    Math.max(...curves.map((curve) => peak(curve.map((point) => point[key]))));
  const solid = Math.max(highest("estimate"), ...bins.map(({ height }) => height));
  const y = densityAxis(x, Math.max(solid, Math.min(highest("upper"), (sample ? 1.6 : 5) * solid)));
  const fitted = overlay(all, curves, view);
  const masses = pointMasses(all, x, y, view);
  const data: Key[] =
    sample && bins.length > 0 ? [{ label: sample.name, shape: "bar", colour: theme.bars }] : [];
  return {
    title: "Density",
    legend: [...fitted.legend, ...data, ...masses.legend],
    panels: [{ x, y, marks: [bars(bins, theme.bars), ...fitted.marks, ...masses.marks] }],
    notes: [...fitted.notes, ...masses.notes, ...(all.length === 1 ? offAxisNotes(all[0], x) : [])],
  };
}
