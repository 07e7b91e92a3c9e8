import { lazyAutocovariance } from "./autocovariance";
import type { CentredChains } from "./centred-chains";

/**
 * S/τ, where τ = −1 + 2·Σρ sums autocorrelations in pairs for as long as the pairs are positive, never
 * letting one exceed the last (Geyer's initial monotone sequence). As in R's `posterior`, the next even lag
 * is added once, which steadies antithetic chains, and the result is capped at S·log₁₀ S.
 */
export function effectiveSize({ chains, within, pooled }: CentredChains): number {
  const { length } = chains[0];
  if (length < 3 || !(pooled > 0)) return NaN;
  const autocovariance = lazyAutocovariance(chains);
  const autocorrelation = (lag: number) => 1 - (within - autocovariance(lag)) / pooled;

  let lag = 0;
  let even = 1;
  let pair = even + autocorrelation(1);
  let smallestPair = Infinity;
  let sum = 0;
  while (lag < length - 5 && pair > 0) {
    smallestPair = Math.min(smallestPair, pair);
    sum += smallestPair;
    lag += 2;
    even = autocorrelation(lag);
    pair = even + autocorrelation(lag + 1);
  }
  const closing = pair >= 0 ? even : Math.max(even, 0);
  // With no pair to sum, `posterior` counts lag 0 alone.
  const time = -1 + 2 * (lag === 0 ? 1 : sum) + closing;

  const size = chains.length * length;
  return size / Math.max(time, 1 / Math.log10(size));
}
