import FFT from "fft.js";

/** Up to this lag, direct sums cost less than the transforms that give every lag. */
const DIRECT_LAGS = 384;

/**
 * The autocovariance of centred chains as a function of the lag, averaged over chains, with divisor n.
 * Lags are computed when first asked for: well-mixed chains need only a few, at O(n) each, and slow chains
 * pay O(n log n) once.
 */
export function lazyAutocovariance(chains: readonly Float64Array[]): (lag: number) => number {
  const size = chains.length * chains[0].length;
  let products: Float64Array = new Float64Array(DIRECT_LAGS);
  let known = 0;
  return (lag) => {
    if (lag >= products.length) {
      products = allLaggedProducts(chains);
      known = products.length;
    }
    for (; known <= lag; known += 4) {
      for (const chain of chains) addFourLaggedProducts(chain, known, products);
    }
    return products[lag] / size;
  };
}

/** products[k] += Σ x[i]·x[i − k] for k = lag, …, lag + 3, in one pass. */
function addFourLaggedProducts(chain: Float64Array, lag: number, products: Float64Array): void {
  let sum0 = 0;
  let sum1 = 0;
  let sum2 = 0;
  let sum3 = 0;
  let back1 = 0;
  let back2 = 0;
  let back3 = 0;
  for (let i = lag; i < chain.length; i++) {
    const value = chain[i];
    const back0 = chain[i - lag];
    sum0 += value * back0;
    sum1 += value * back1;
    sum2 += value * back2;
    sum3 += value * back3;
    back3 = back2;
    back2 = back1;
    back1 = back0;
  }
  products[lag] += sum0;
  products[lag + 1] += sum1;
  products[lag + 2] += sum2;
  products[lag + 3] += sum3;
}

/** The same sums at every lag: the transform of the zero-padded chains' total power spectrum. */
function allLaggedProducts(chains: readonly Float64Array[]): Float64Array {
  const { length } = chains[0];
  const size = 2 ** Math.ceil(Math.log2(2 * length));
  const fft = new FFT(size);
  const padded = new Float64Array(size);
  const spectrum = new Float64Array(2 * size);
  const power = new Float64Array(size);
  for (const chain of chains) {
    padded.set(chain);
    fft.realTransform(spectrum, padded);
    for (let k = 0; k <= size / 2; k++) power[k] += spectrum[2 * k] ** 2 + spectrum[2 * k + 1] ** 2;
  }
  // The power is real and even, so its forward transform is `size` times its inverse.
  for (let k = 1; k < size / 2; k++) power[size - k] = power[k];
  fft.realTransform(spectrum, power);
  const products = padded.subarray(0, length);
  for (let lag = 0; lag < length; lag++) products[lag] = spectrum[2 * lag] / size;
  return products;
}
