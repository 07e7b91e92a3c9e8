import { links, sampleKernel } from "@dsba/kernels";
import { createRandom, type Random } from "@dsba/random";
import { fromStandard, type Mixtures } from "./mixtures";

/** One value from a draw's density, leaving out its point masses, in standard units. */
export function sampleContinuous({ kernel, draws }: Mixtures, index: number, random: Random): number {
  const first = index * draws.components;
  let at = first;
  let left = random.uniform();
  while (at < first + draws.components - 1 && (left -= draws.weight[at]) > 0) at++;
  return sampleKernel(kernel, random, draws.atom[at], draws.dispersion[at]);
}

/** One value from the predictive distribution: a draw at random, then a value from that draw. */
export function samplePredictive(mixtures: Mixtures, random: Random): number {
  const { draws, piles, units } = mixtures;
  const index = random.integer(draws.length);
  let left = random.uniform();
  for (let j = 0; j < piles.length; j++) {
    if ((left -= draws.pileWeight[index * piles.length + j]) <= 0) return piles[j];
  }
  return fromStandard(units, sampleContinuous(mixtures, index, random));
}

const PILOT_SIZE = 4000;

/** Rough quantiles of the predictive density without its point masses, from a sample with a fixed seed. */
export function pilotQuantiles(mixtures: Mixtures): (p: number) => number {
  const random = createRandom(0);
  const values = new Float64Array(PILOT_SIZE);
  for (let i = 0; i < PILOT_SIZE; i++) {
    const index = Math.floor(((i + 0.5) * mixtures.draws.length) / PILOT_SIZE);
    values[i] = fromStandard(mixtures.units, sampleContinuous(mixtures, index, random));
  }
  values.sort();
  return (p) => values[Math.round(p * (PILOT_SIZE - 1))];
}

/** The ends of the support in the data's units. */
export function supportOf({ kernel, units }: Mixtures): [lower: number, upper: number] {
  const { lower, upper } = links[kernel.support];
  const ends = [fromStandard(units, lower), fromStandard(units, upper)];
  return [Math.min(...ends), Math.max(...ends)];
}

/**
 * Where a plot should look: the central 99.6% of the density, cut at 1.5 times its interdecile range beyond each
 * decile so that a heavy tail does not flatten the rest. It stretches to a bound or a point mass that is near.
 */
export function plottingRange(mixtures: Mixtures): [lower: number, upper: number] {
  const quantile = pilotQuantiles(mixtures);
  const reach = 1.5 * (quantile(0.9) - quantile(0.1));
  let lower = Math.max(quantile(0.002), quantile(0.1) - reach);
  let upper = Math.min(quantile(0.998), quantile(0.9) + reach);
  const width = upper - lower || Math.abs(mixtures.units.scale);
  const near = mixtures.piles.filter((value) => value > lower - width / 2 && value < upper + width / 2);
  lower = Math.min(lower, ...near) - 0.04 * width;
  upper = Math.max(upper, ...near) + 0.04 * width;
  const [first, last] = supportOf(mixtures);
  return [lower - first < width / 5 ? first : lower, last - upper < width / 5 ? last : upper];
}
