import type { Extensions } from "@dsba/fit";
import { levelOf } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import { themes, type Theme } from "./drawing/theme";

export interface FigureOptions {
  /** In pixels, from 240 to 4,000; 720 by default. Panels stack when it is narrow. */
  readonly width?: number;
  /** `light` by default. Colours given one by one replace the light theme's. */
  readonly theme?: keyof typeof themes | Partial<Theme>;
  /** Replaces the figure's own title. An empty one leaves it out. */
  readonly title?: string;
  /** What the values are; by default the fit's label. */
  readonly label?: string;
  /** The probability of bands and intervals; 0.95 by default. */
  readonly level?: number;
  /** The axis of the values. By default it is logarithmic for a positive sample with a heavy tail. */
  readonly scale?: "linear" | "log";
  /** The ends of that axis. */
  readonly range?: readonly [lower: number, upper: number];
  /** A sample to draw behind a distribution that holds none, such as a preview during sampling. */
  readonly values?: ArrayLike<number>;
  /** The contributed laws that the model names. Without them, the figures of its prior are not offered. */
  readonly extensions?: Extensions;
}

/** The options, checked and with their defaults. */
export interface View extends FigureOptions {
  readonly width: number;
  readonly theme: Theme;
  readonly level: number;
  /** How many panels fit side by side. */
  readonly columns: number;
}

export function viewOf(options: FigureOptions): View {
  const { width = 720, theme = "light", scale, range } = options;
  if (!(width >= 240 && width <= 4000)) {
    throw new InputError(`the width is ${width}; give 240 to 4000 pixels`, "width");
  }
  if (typeof theme === "string" && !Object.hasOwn(themes, theme)) {
    throw new InputError(`the theme is "${theme}"; use light or dark`, "theme");
  }
  if (scale !== undefined && scale !== "linear" && scale !== "log") {
    throw new InputError(`the scale is "${String(scale)}"; use linear or log`, "scale");
  }
  if (range && !(range[0] < range[1] && range.every(Number.isFinite))) {
    throw new InputError(
      `the range is ${range.join(" to ")}; give two finite numbers, the smaller first`,
      "range",
    );
  }
  return {
    ...options,
    width: Math.round(width),
    theme: typeof theme === "string" ? themes[theme] : { ...themes.light, ...theme },
    level: levelOf(options),
    columns: width >= 600 ? 2 : 1,
  };
}
