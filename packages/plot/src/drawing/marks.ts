import type { CurvePoint } from "@dsba/fit";
import * as Plot from "@observablehq/plot";
import type { View } from "../options";
import { percentText } from "../wording";
import type { Key } from "./chart";
import { clipped } from "./panel";
import { BAND_OPACITY, type Theme } from "./theme";

export function band(curve: readonly CurvePoint[], fill: string, fillOpacity = BAND_OPACITY): Plot.Markish {
  return Plot.areaY(curve, { x: "at", y1: "lower", y2: "upper", fill, fillOpacity, render: clipped });
}

export function line(points: readonly (readonly [number, number])[], style: Plot.LineOptions): Plot.Markish {
  return Plot.line(points, { strokeWidth: 2, render: clipped, ...style });
}

export function estimateLine(curve: readonly CurvePoint[], stroke: string): Plot.Markish {
  return line(
    curve.map(({ at, estimate }) => [at, estimate]),
    { stroke },
  );
}

export function bars(
  bins: readonly { lower: number; upper: number; height: number }[],
  fill: string,
  fillOpacity = 1,
): Plot.Markish {
  const filled = bins.filter(({ height }) => height > 1e-300);
  return Plot.rectY(filled, {
    x1: "lower",
    x2: "upper",
    y1: 0,
    y2: "height",
    fill,
    fillOpacity,
    insetRight: 0.75,
    render: clipped,
  });
}

/** Text that stays legible over other marks. */
export function haloed({ background }: Theme): Plot.TextOptions {
  return { stroke: background, strokeWidth: 3, paintOrder: "stroke" };
}

export function bandKeys({ theme, level }: View, name: string): Key[] {
  const [colour] = theme.series;
  return [
    { label: name, shape: "line", colour },
    { label: `${percentText(level)} band`, shape: "band", colour },
  ];
}
