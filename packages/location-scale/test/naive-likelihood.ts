import { logIntervalProbability } from "@dsba/sba-core";
import type { Mixture, MixtureData } from "../src";

function logSum(terms: number[]): number {
  const top = Math.max(...terms);
  return top + Math.log(terms.reduce((sum, term) => sum + Math.exp(term - top), 0));
}

/** The log-likelihood of a mixture as it stands, one observation and one component's law at a time. */
export function naiveLogLikelihood(
  { model, components, weight, root }: Mixture,
  { cells, censored, piles }: MixtureData,
): number {
  const { kernel } = model;
  const laws = Array.from(components.mean, (mean, l) =>
    kernel.law(mean, components.precision[l] ** kernel.precisionPower),
  );
  const logWeight = (l: number) => Math.log(root.weight[piles.count.length] * weight[l]);
  let sum = 0;
  cells.position.forEach((x, i) => {
    sum += cells.count[i] * logSum(laws.map((law, l) => logWeight(l) + law.logDensity(x)));
  });
  piles.count.forEach((count, j) => (sum += count * Math.log(root.weight[j])));
  censored.count.forEach((count, i) => {
    const [lower, upper] = [censored.lower[i], censored.upper[i]];
    const inside = Array.from(piles.position, (x, j) =>
      lower < x && x <= upper ? Math.log(root.weight[j]) : -Infinity,
    );
    sum +=
      count *
      logSum([...inside, ...laws.map((law, l) => logWeight(l) + logIntervalProbability(law, lower, upper))]);
  });
  return sum;
}
