import { PRIORS, type StatedModel } from "./generative";

/** Six rows in three groups, out of order, with a response for every model. */
export const table = {
  x: [-1, 0.5, 1.2, -0.4, 0.1, 0.9],
  g: ["a", "b", "a", "c", "b", "a"],
  y: [-0.9, 1.4, 0.3, 0.2, 0.8, -0.5],
  from: [-0.9, 1, -Infinity, 0.2, 0.3, -0.5],
  to: [-0.9, Infinity, 0.5, 0.2, 1.1, -0.5],
  se: [0.6, 0.9, 0.5, 1.2, 0.7, 0.8],
  hit: [0, 1, 0, 1, 0, 0],
  count: [0, 3, 0, 1, 2, 0],
  trials: [2, 4, 3, 1, 5, 1],
  exposure: [1, 2, 0.5, 1, 1.5, 1],
};

const grouped = { ...PRIORS, formula: "y ~ x + (1 | g)" };

export const models = {
  "bounded coefficients": { ...PRIORS, formula: "y ~ x", coefficients: "uniform(0.1, 1)" },
  censored: { ...PRIORS, formula: "~ x", lower: "from", upper: "to", coefficients: "exponential(2)" },
  "normal groups": { ...grouped, residualSd: "lognormal(-0.3, 0.3)" },
  "meta-regression": { ...PRIORS, formula: "y ~ x", se: "se" },
  "pooled effect as the mean": { ...grouped, se: "se", mean: "normal(0.5, 0.6)" },
  Bernoulli: { ...grouped, formula: "hit ~ x + (1 | g)", family: "binomial" },
  binomial: { ...grouped, formula: "cbind(count, trials - count) ~ x + (1 | g)", family: "binomial" },
  Poisson: { ...grouped, formula: "count ~ x + offset(log(exposure)) + (1 | g)", family: "poisson" },
} satisfies Record<string, StatedModel>;
