import type { Family } from "../data/response";

/** What the canonical link of each family needs. `trials` is 1 unless the family is binomial. */
export interface Link {
  /** A finite linear predictor that suits one response on its own. */
  start(response: number, trials: number): number;
  /** The expected response of one trial, and its derivative in the linear predictor. */
  mean(predictor: number): number;
  slope(predictor: number): number;
  /** The least spread of the linear predictor that default priors allow for. */
  readonly leastSpread: number;
}

const logistic = (x: number) => 1 / (1 + Math.exp(-x));

/** log(1 + e^x). */
export const softplus = (x: number): number => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));

export const LINKS: Readonly<Record<Family, Link>> = {
  normal: { start: (response) => response, mean: (predictor) => predictor, slope: () => 1, leastSpread: 0 },
  binomial: {
    start: (successes, trials) => Math.log((successes + 0.5) / (trials - successes + 0.5)),
    mean: logistic,
    slope: (predictor) => logistic(predictor) * logistic(-predictor),
    leastSpread: 2,
  },
  poisson: { start: (count) => Math.log(count + 0.5), mean: Math.exp, slope: Math.exp, leastSpread: 1 },
};
