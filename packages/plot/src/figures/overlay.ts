import type { CurvePoint } from "@dsba/fit";
import type { Markish } from "@observablehq/plot";
import type { Key } from "../drawing/chart";
import { band, bandKeys, estimateLine } from "../drawing/marks";
import { seriesColour } from "../drawing/theme";
import type { View } from "../options";
import type { Series } from "../sample/value-axis";
import { percentText } from "../wording";

/** The draws behind a plotted curve. Their error is under a pixel or two. */
export const CURVE_DRAWS = 2000;

/** One curve for each series, with its band, and the legend and note that explain them. */
export function overlay(
  all: readonly Series[],
  curves: readonly (readonly CurvePoint[])[],
  view: View,
): { marks: Markish[]; legend: Key[]; notes: string[] } {
  const colour = (i: number) => seriesColour(view.theme, i);
  const grouped = all[0].name !== undefined;
  return {
    marks: [
      ...curves.map((curve, i) =>
        band(curve, colour(i), all.length > 1 ? 0.3 / Math.sqrt(all.length + 1) : undefined),
      ),
      ...curves.map((curve, i) => estimateLine(curve, colour(i))),
    ],
    legend: grouped
      ? all.map(({ name = "" }, i) => ({ label: name, shape: "line", colour: colour(i) }))
      : bandKeys(view, "Estimate"),
    notes: grouped ? [`Shading marks each group's ${percentText(view.level)} band.`] : [],
  };
}
