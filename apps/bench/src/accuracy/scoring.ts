import { normal } from "@dsba/sba-core";
import { sum } from "simple-statistics";
import type { Truth } from "./truths";

/** A density estimate on a grid, with its 95% band if it has one. */
export interface Curve {
  readonly estimate: readonly number[];
  readonly lower?: readonly number[];
  readonly upper?: readonly number[];
}

export interface Score {
  /** The Kullback–Leibler divergence ∫ f log(f / estimate). */
  readonly divergence: number;
  /** The true probability of the points where the band holds the true density; NaN without a band. */
  readonly coverage: number;
}

const POINTS = 400;
const WIDEST_SCORE = 4;
/** An estimate that underflows counts as this, whoever made it. */
const SMALLEST_DENSITY = 1e-300;

/**
 * Quadrature against a true density f. The points are its quantiles at evenly spaced normal scores, which reach
 * far into a heavy tail and leave out 0.006% of the mass.
 */
export function scorer({ law, density }: Truth): { grid: number[]; score(curve: Curve): Score } {
  const scores = Array.from({ length: POINTS }, (_, i) => WIDEST_SCORE * ((2 * i + 1) / POINTS - 1));
  const standard = normal(0, 1);
  const grid = scores.map((z) => law.quantile(standard.cdf(z)));
  const heights = grid.map(density);
  const weights = scores.map((z) => Math.exp(standard.logDensity(z)));
  const average = (term: (f: number, i: number) => number) =>
    sum(heights.map((f, i) => weights[i] * term(f, i))) / sum(weights);
  return {
    grid,
    score: ({ estimate, lower, upper }) => ({
      divergence: average((f, i) => Math.log(f / Math.max(estimate[i], SMALLEST_DENSITY))),
      coverage: lower && upper ? average((f, i) => Number(lower[i] <= f && f <= upper[i])) : NaN,
    }),
  };
}
