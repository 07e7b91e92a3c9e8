import type { Random } from "@dsba/random";

/** Errors with mean 0 that are far from normal. */
export const ERRORS = {
  "skewed: lognormal(0, 1)": (random: Random) => Math.exp(random.normal()) - Math.exp(0.5),
  "bimodal: ±1.5, sd 0.5": (random: Random) => (random.uniform() < 0.5 ? -1.5 : 1.5) + 0.5 * random.normal(),
};

export const [INTERCEPT, SLOPE] = [1, 2];

/** y = 1 + 2x + error, with a standard normal x. */
export function linearData(rows: number, error: (random: Random) => number, random: Random) {
  const x = new Float64Array(rows).map(() => random.normal());
  return { x, y: x.map((value) => INTERCEPT + SLOPE * value + error(random)) };
}

const bernoulli = (logOdds: number, random: Random): number =>
  Number(random.uniform() < 1 / (1 + Math.exp(-logOdds)));

/** By counting arrivals, which shares no code with the product's variates. */
function poisson(logMean: number, random: Random): number {
  let events = 0;
  for (let left = Math.exp(logMean) - random.exponential(); left > 0; left -= random.exponential()) events++;
  return events;
}

/** A response of each family about a linear predictor. */
export const RESPONSES = {
  normal: (mean: number, random: Random) => mean + random.normal(),
  binomial: bernoulli,
  poisson,
};
