import { Normals } from "./normals";
import { Pair } from "./pair";

// Mills' ratio Q(z)/φ(z) is t·P(2t − 1) with t = 4/(4 + z). P interpolates it at 18 Chebyshev points, to 3e-13.
const MILLS = memory.data<f64>(
  [
    0.4733047658269951, 0.3809427277049276, 0.24260238873742349, 0.11688524076032109, 0.03784794002518059,
    0.004725112429355225, -0.002180568030665905, -0.0010219609717216193, 8.353043593149615e-5,
    0.00014480204985294268, -1.1025979208743408e-6, -2.1979288156085386e-5, 2.779922741521982e-7,
    3.6336892568152396e-6, -2.012981726925895e-7, -5.636465502335633e-7, 3.756679848234334e-8,
    5.5930524000377155e-8,
  ],
  16,
);
const ROOT_TWO_PI = 2.5066282746310002;
/** An open end is taken to be this far away. */
const FAR = 1e100;

// A pair of components' scratch.
const ROOT = 0;
const WEIGHT = 16;
const MASS = 32;
const BY_MEAN = 48;
const BY_PRECISION = 64;
const PAIR = 80;

/** Mills' ratio at z ≥ 0. */
function mills(z: v128): v128 {
  const four = f64x2.splat(4);
  const t = f64x2.div(four, f64x2.add(four, z));
  const s = f64x2.sub(f64x2.add(t, t), f64x2.splat(1));
  const square = f64x2.mul(s, s);
  let sum = Pair.linear(MILLS, 16, s);
  for (let k = 14; k >= 0; k -= 2) sum = Pair.affine(Pair.linear(MILLS, k, s), sum, square);
  return f64x2.mul(t, sum);
}

/**
 * Writes log Σ_l w_l·P(lower_i < N(θ_l + location_i, 1/τ_l) ≤ upper_i) to `value` and its derivative in the
 * location to `slope`, adds those in log w, θ and log τ to the mixture's gradients, and returns the values' sum.
 * Each interval is mirrored to lie above the component, and tails are scaled by the nearest, so none underflows.
 */
export function intervalLikelihood(
  normals: Normals,
  lower: usize,
  upper: usize,
  location: usize,
  value: usize,
  slope: usize,
  rows: i32,
): f64 {
  const bytes = normals.count * 8;
  const zero = f64x2.splat(0);
  const half = f64x2.splat(0.5);
  for (let at = 0, pair = normals.scratch; at < bytes; at += 16, pair += PAIR) {
    v128.store(pair, f64x2.sqrt(v128.load(normals.precision + at)), ROOT);
    v128.store(pair, Pair.exp(v128.load(normals.logWeight + at)), WEIGHT);
  }

  let total = 0.0;
  for (let row = 0; row < rows * 8; row += 8) {
    const from = f64x2.splat(max(load<f64>(lower + row) - load<f64>(location + row), -FAR));
    const to = f64x2.splat(min(load<f64>(upper + row) - load<f64>(location + row), FAR));
    const closed = load<f64>(upper + row) - load<f64>(lower + row) < FAR;
    let nearest = f64x2.splat(-f64.MAX_VALUE);
    for (let at = 0, pair = normals.scratch; at < bytes; at += 16, pair += PAIR) {
      const mean = v128.load(normals.mean + at);
      const gap = f64x2.pmax(f64x2.pmax(f64x2.sub(from, mean), f64x2.sub(mean, to)), zero);
      nearest = f64x2.pmax(nearest, f64x2.neg(f64x2.mul(gap, v128.load(pair, ROOT))));
    }
    const top = 0.5 * Pair.largest(nearest) * Pair.largest(nearest);
    const shift = f64x2.splat(top);

    let sum = zero;
    for (let at = 0, pair = normals.scratch; at < bytes; at += 16, pair += PAIR) {
      const mean = v128.load(normals.mean + at);
      const root = v128.load(pair, ROOT);
      const weight = v128.load(pair, WEIGHT);
      const above = f64x2.mul(f64x2.sub(from, mean), root);
      const below = f64x2.mul(f64x2.sub(mean, to), root);
      const near = f64x2.pmax(above, below);
      const atNear = Pair.exp(f64x2.sub(shift, f64x2.mul(half, f64x2.mul(near, near))));
      const tail = f64x2.mul(atNear, mills(f64x2.abs(near)));
      let mass = v128.bitselect(f64x2.sub(f64x2.splat(ROOT_TWO_PI), tail), tail, f64x2.lt(near, zero));
      let drop = atNear;
      let moment = f64x2.neg(f64x2.mul(near, atNear));
      if (closed) {
        const far = f64x2.neg(f64x2.pmin(above, below));
        const atFar = Pair.exp(f64x2.sub(shift, f64x2.mul(half, f64x2.mul(far, far))));
        mass = f64x2.sub(mass, f64x2.mul(atFar, mills(far)));
        drop = f64x2.sub(drop, atFar);
        moment = Pair.affine(moment, far, atFar);
      }
      mass = f64x2.mul(weight, mass);
      drop = v128.bitselect(drop, f64x2.neg(drop), f64x2.gt(above, below));
      v128.store(pair, mass, MASS);
      v128.store(pair, f64x2.mul(f64x2.mul(weight, root), drop), BY_MEAN);
      v128.store(pair, f64x2.mul(f64x2.mul(weight, half), moment), BY_PRECISION);
      sum = f64x2.add(sum, mass);
    }

    const scale = f64x2.splat(1 / Pair.total(sum));
    let rowSlope = zero;
    for (let at = 0, pair = normals.scratch; at < bytes; at += 16, pair += PAIR) {
      const byMean = f64x2.mul(v128.load(pair, BY_MEAN), scale);
      Normals.add(normals.gradientLogWeight + at, f64x2.mul(v128.load(pair, MASS), scale));
      Normals.add(normals.gradientMean + at, byMean);
      Normals.add(normals.gradientLogPrecision + at, f64x2.mul(v128.load(pair, BY_PRECISION), scale));
      rowSlope = f64x2.add(rowSlope, byMean);
    }
    const logMass = f64x2.extract_lane(Pair.log(f64x2.splat(Pair.total(sum) / ROOT_TWO_PI)), 0) - top;
    store<f64>(value + row, logMass);
    store<f64>(slope + row, Pair.total(rowSlope));
    total += logMass;
  }
  return total;
}
