import { InputError } from "@dsba/sba-core";
import quickselect from "quickselect";

/** A posterior estimate and its equal-tailed credible interval. All three are NaN where nothing is defined. */
export interface Estimate {
  readonly estimate: number;
  readonly lower: number;
  readonly upper: number;
}

/** One point of a curve with its pointwise band. */
export interface CurvePoint extends Estimate {
  readonly at: number;
}

export interface EstimateOptions {
  /** The interval's posterior probability: 0.95 by default. */
  readonly level?: number;
  /** Use at most this many draws, evenly spaced. `Infinity` uses them all. */
  readonly maxDraws?: number;
}

const DEFAULT_LEVEL = 0.95;

export function levelOf({ level = DEFAULT_LEVEL }: EstimateOptions): number {
  if (level > 0 && level < 1) return level;
  throw new InputError(`the level is ${level}; give a probability between 0 and 1, such as 0.95`, "level");
}

/** The p-quantile of type 7, R's default, by Floyd–Rivest selection in linear time. It reorders `values`. */
function selectQuantile(values: Float64Array, p: number): number {
  const rank = p * (values.length - 1);
  const below = Math.floor(rank);
  // Select the inner of the two neighbours, so that the other is the extreme of a short tail.
  let low = -Infinity;
  let next = Infinity;
  if (p < 0.5 && below + 1 < values.length) {
    quickselect(values as unknown as number[], below + 1);
    next = values[below + 1];
    for (let i = 0; i <= below; i++) if (values[i] > low) low = values[i];
  } else {
    quickselect(values as unknown as number[], below);
    low = values[below];
    for (let i = below + 1; i < values.length; i++) if (values[i] < next) next = values[i];
  }
  return rank === below || !Number.isFinite(low) ? low : low + (rank - below) * (next - low);
}

/** The mean, or the median, of one value a draw, with its interval. It reorders `values`. */
export function summarise(values: Float64Array, level: number, centre: "mean" | "median" = "mean"): Estimate {
  // Deviations from one of the values, so that a constant comes back exactly.
  const anchor = Number.isFinite(values[0]) ? values[0] : 0;
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] - anchor;
  if (Number.isNaN(sum) && values.some(Number.isNaN)) return { estimate: NaN, lower: NaN, upper: NaN };
  return {
    estimate: centre === "mean" ? anchor + sum / values.length : selectQuantile(values, 0.5),
    lower: selectQuantile(values, (1 - level) / 2),
    upper: selectQuantile(values, (1 + level) / 2),
  };
}
