import { InputError } from "@dsba/sba-core";
import { chartSvg } from "./drawing/svg";
import { viewOf, type FigureOptions } from "./options";
import { chartsOf, type FigureName, type Subject } from "./subject";
import { shorten } from "./wording";

/** The figures that `figureSvg` can draw of this subject, the main one first. */
export function figureNames(subject: Subject, options: FigureOptions = {}): FigureName[] {
  return Object.keys(chartsOf(subject, viewOf(options))) as FigureName[];
}

/**
 * One figure as a standalone SVG, with its title, legend and colours inside. Without a name it is the main one.
 *
 * @example
 * figureSvg(await fit(scores), "density", { width: 480, theme: "dark" });
 */
export function figureSvg(subject: Subject, name?: string, options: FigureOptions = {}): string {
  const view = viewOf(options);
  const charts = new Map(Object.entries(chartsOf(subject, view)));
  const names = [...charts.keys()];
  if (names.length === 0) throw new InputError("no group could be fitted, so there is nothing to plot");
  const chart = charts.get(name ?? names[0]);
  if (!chart) {
    throw new InputError(
      `there is no figure ${JSON.stringify(shorten(String(name), 40))} here; use one of ${names.join(", ")}`,
      "figure",
    );
  }
  return chartSvg(chart(), view).source;
}
