/** Chains of one length, each less its own mean, with the variances that R-hat and the ESS compare. */
export interface CentredChains {
  readonly chains: readonly Float64Array[];
  /** W, the mean of the chains' variances. */
  readonly within: number;
  /** var⁺ = W·(n − 1)/n + the variance of the chains' means. */
  readonly pooled: number;
}

/** Cuts `values` into `count` chains, two or more, and centres each in place. */
export function centreChains(values: Float64Array, count: number): CentredChains {
  const length = values.length / count;
  const chains = Array.from({ length: count }, (_, k) => values.subarray(k * length, (k + 1) * length));
  const means = new Float64Array(count);
  let squares = 0;
  for (let k = 0; k < count; k++) {
    means[k] = mean(chains[k]);
    squares += centre(chains[k], means[k]);
  }
  return {
    chains,
    within: squares / (count * (length - 1)),
    pooled: squares / (count * length) + variance(means),
  };
}

/** The sample variance. It centres `values` in place. */
export function variance(values: Float64Array): number {
  return centre(values, mean(values)) / (values.length - 1);
}

/** Summed relative to the first value, so that a stuck chain has a variance of exactly 0. */
function mean(values: Float64Array): number {
  const first = values[0];
  let sum = 0;
  for (let i = 1; i < values.length; i++) sum += values[i] - first;
  return first + sum / values.length;
}

/** Subtracts `location` and returns the sum of squares. */
function centre(values: Float64Array, location: number): number {
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - location;
    values[i] = deviation;
    squares += deviation * deviation;
  }
  return squares;
}
