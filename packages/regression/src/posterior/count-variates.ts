import type { Random } from "@dsba/random";

/** Below this size a count is drawn directly; above it, one gamma or beta variate halves it (Devroye, 1986, X.4). */
const SMALL = 16;

export function binomialVariate(random: Random, trials: number, probability: number): number {
  if (trials <= SMALL) {
    let successes = 0;
    for (let trial = 0; trial < trials; trial++) successes += Number(random.uniform() < probability);
    return successes;
  }
  const rank = Math.ceil(trials / 2);
  const middle = random.beta(rank, trials + 1 - rank);
  return middle > probability
    ? binomialVariate(random, rank - 1, probability / middle)
    : rank + binomialVariate(random, trials - rank, (probability - middle) / (1 - middle));
}

export function poissonVariate(random: Random, mean: number): number {
  if (mean > Number.MAX_SAFE_INTEGER) return mean;
  if (mean <= SMALL) {
    let events = 0;
    for (let time = random.exponential(); time < mean; time += random.exponential()) events++;
    return events;
  }
  const rank = Math.floor(0.875 * mean);
  const time = random.gamma(rank);
  return time > mean
    ? binomialVariate(random, rank - 1, mean / time)
    : rank + poissonVariate(random, mean - time);
}
