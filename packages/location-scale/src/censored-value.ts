import { InputError, type Law, logIntervalProbability } from "@dsba/sba-core";
import { type SegmentRuns, lastAtMost } from "./censored-rows";
import type { Mixture } from "./mixture";

/** A smaller probability is not taken as a difference of the mixture's cdfs, which are good to about 1e-15. */
export const SMALLEST_DIFFERENCE = 1e-7;
const NEGLIGIBLE_TAIL = 1e-17;

/** The total probability of the listed piles. */
export function pileProbability(piles: readonly number[], weight: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < piles.length; i++) sum += weight[piles[i]];
  return sum;
}

/**
 * Returns the function that gives Σ n·log(rest·Σ_l w_l·P_l(interval) + Σ π inside) from the kernel's own cdf. It
 * costs at most one cdf for each component and cut.
 */
export function censoredValue(
  mixture: Mixture,
  { cuts, start, end, count, piles }: SegmentRuns,
): () => number {
  const { weight, root, components } = mixture;
  const last = cuts.length - 1;
  const below = new Float64Array(cuts.length);
  const steps = new Float64Array(cuts.length);

  // Each component adds its nearer tail at the cuts around its mean, and a step of its weight at that mean.
  const accumulate = (laws: readonly Law[]) => {
    below.fill(0);
    steps.fill(0);
    laws.forEach((law, l) => {
      const home = Math.min(lastAtMost(cuts, components.mean[l]), last - 1);
      steps[home + 1] += weight[l];
      for (let cut = home, tail = weight[l]; cut > 0 && tail > NEGLIGIBLE_TAIL; cut--)
        below[cut] += tail = weight[l] * law.cdf(cuts[cut]);
      for (let cut = home + 1, tail = weight[l]; cut < last && tail > NEGLIGIBLE_TAIL; cut++)
        below[cut] -= tail = weight[l] * law.survival(cuts[cut]);
    });
    for (let cut = 0, passed = 0; cut <= last; cut++) below[cut] += passed += steps[cut];
  };

  return () => {
    const laws = componentLaws(mixture);
    if (!laws) return -Infinity;
    accumulate(laws);
    const rest = root.weight[root.weight.length - 1];
    let sum = 0;
    for (let i = 0; i < count.length; i++) {
      const piled = pileProbability(piles[i], root.weight);
      const mass = below[end[i]] - below[start[i]];
      if (mass > SMALLEST_DIFFERENCE) {
        sum += count[i] * Math.log(rest * mass + piled);
        continue;
      }
      const terms = laws.map(
        (law, l) => Math.log(rest * weight[l]) + logIntervalProbability(law, cuts[start[i]], cuts[end[i]]),
      );
      sum += count[i] * logSumExp([...terms, Math.log(piled)]);
    }
    return sum;
  };
}

/** Undefined if a parameter has overflowed, as one can at the end of a divergent trajectory. */
function componentLaws({ model: { kernel }, components: { mean, precision } }: Mixture): Law[] | undefined {
  try {
    return Array.from(mean, (theta, l) => kernel.law(theta, precision[l] ** kernel.precisionPower));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function logSumExp(terms: readonly number[]): number {
  const top = Math.max(-Number.MAX_VALUE, ...terms);
  return top + Math.log(terms.reduce((sum, term) => sum + Math.exp(term - top), 0));
}
