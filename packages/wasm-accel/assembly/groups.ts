import { Normals } from "./normals";
import { Pair } from "./pair";

/** The addresses of the groups' arrays, in the order that `src/normal-mixture.ts` writes them. */
@unmanaged
class Groups {
  count: i32 = 0;
  estimate: usize = 0;
  variance: usize = 0;
  deviate: usize = 0;
  choice: usize = 0;
  value: usize = 0;
  byEstimate: usize = 0;
  byVariance: usize = 0;
  byDeviate: usize = 0;
  effect: usize = 0;
}

/** The same for the counts in the groups. `reciprocals` has room for the largest group's rows × components. */
@unmanaged
class Counts {
  binomial: i32 = 0;
  start: usize = 0;
  events: usize = 0;
  trials: usize = 0;
  predictor: usize = 0;
  byPredictor: usize = 0;
  rate: usize = 0;
  reciprocals: usize = 0;
}

// A pair of components' scratch: φ and √φ, then for the group at hand 1/V, √(1/V), t, e^t, the exponent
// (later the responsibility) and ∂ℓ/∂t.
const DISPERSION = 0;
const SD = 16;
const INVERSE = 32;
const ROOT = 48;
const SHIFT = 64;
const GROWTH = 80;
const TERM = 96;
const SCORE = 112;
const PAIR = 128;

const HALF_LOG_TWO_PI = 0.9189385332046728;
/** Log rates and log odds are capped here, so that a product of two exponentials is finite. */
const CAP = 300.0;
const LARGE_PRODUCT = 1e40;

/** Adds the log-likelihood ℓ of rows `first` to `last` (in bytes), at each component's t, to its exponent. */
function addCounts(counts: Counts, first: i32, last: i32, scratch: usize, end: usize, stride: i32): f64 {
  const events = counts.events,
    rate = counts.rate,
    trials = counts.trials;
  let observed = 0.0,
    expected = 0.0,
    linear = 0.0,
    attempts = 0.0;
  let single = true;
  for (let row = first; row < last; row += 8) {
    const predictor = load<f64>(counts.predictor + row);
    observed += load<f64>(events + row);
    linear += load<f64>(events + row) * (predictor < CAP ? predictor : CAP);
    expected += load<f64>(rate + row);
    attempts += load<f64>(trials + row);
    if (load<f64>(trials + row) !== 1) single = false;
  }
  const one = f64x2.splat(1);
  for (let pair = scratch, column = counts.reciprocals; pair < end; pair += PAIR, column += 16) {
    const growth = v128.load(pair, GROWTH);
    let cumulant = f64x2.mul(f64x2.splat(expected), growth);
    let fitted = cumulant;
    if (counts.binomial) {
      let product = one;
      let failures = f64x2.splat(0);
      cumulant = failures;
      for (let row = first, cell = column; row < last; row += 8, cell += stride) {
        const factor = Pair.affine(one, v128.load64_splat(rate + row), growth);
        const reciprocal = f64x2.div(one, factor);
        v128.store(cell, reciprocal);
        if (single) {
          failures = f64x2.add(failures, reciprocal);
          product = f64x2.mul(product, factor);
          if (v128.any_true(f64x2.gt(product, f64x2.splat(LARGE_PRODUCT)))) {
            cumulant = f64x2.add(cumulant, Pair.log(product));
            product = one;
          }
        } else {
          failures = Pair.affine(failures, v128.load64_splat(trials + row), reciprocal);
          cumulant = Pair.affine(cumulant, v128.load64_splat(trials + row), Pair.log(factor));
        }
      }
      cumulant = f64x2.add(cumulant, Pair.log(product));
      fitted = f64x2.sub(f64x2.splat(attempts), failures);
    }
    const capped = f64x2.pmin(v128.load(pair, SHIFT), f64x2.splat(CAP));
    v128.store(
      pair,
      f64x2.sub(Pair.affine(v128.load(pair, TERM), f64x2.splat(observed), capped), cumulant),
      TERM,
    );
    v128.store(pair, f64x2.sub(f64x2.splat(observed), fitted), SCORE);
  }
  return linear;
}

/** Writes each row's count less its expectation, with the responsibilities in TERM. */
function writeRowSlopes(
  counts: Counts,
  first: i32,
  last: i32,
  scratch: usize,
  end: usize,
  stride: i32,
): void {
  let growth = f64x2.splat(0);
  if (!counts.binomial)
    for (let pair = scratch; pair < end; pair += PAIR)
      growth = Pair.affine(growth, v128.load(pair, TERM), v128.load(pair, GROWTH));
  for (let row = first, cells = counts.reciprocals; row < last; row += 8, cells += stride) {
    let fitted = load<f64>(counts.rate + row) * Pair.total(growth);
    if (counts.binomial) {
      let failure = f64x2.splat(0);
      for (let pair = scratch, cell = cells; pair < end; pair += PAIR, cell += 16)
        failure = Pair.affine(failure, v128.load(pair, TERM), v128.load(cell));
      fitted = load<f64>(counts.trials + row) * (1 - Pair.total(failure));
    }
    store<f64>(counts.byPredictor + row, load<f64>(counts.events + row) - fitted);
  }
}

/**
 * For each group, with an estimate m of its effect that has variance v: log Σ_l w_l·N(m | θ_l, V), V = φ_l + v.
 * Given component l the effect is then m + t, with t = s·z − k·d for a standard normal deviate z, where d = m − θ_l,
 * k = v/V and s = √(φ_l·k). With `counts`, each term is multiplied by their likelihood at t over the estimate's,
 * e^ℓ(t) / N(t | 0, v), which makes the sum's mean over z the exact likelihood of the counts.
 *
 * It writes each group's value and derivatives, adds those in log w, θ and log τ to the mixture's gradients, and
 * returns the values' sum. If `withEffects`, each group's uniform `choice` picks a component for its effect.
 */
export function groupLikelihood(normals: Normals, groups: Groups, counts: Counts, withEffects: bool): f64 {
  const latent = changetype<usize>(counts) !== 0;
  const scratch = normals.scratch;
  const end = scratch + (normals.count >> 1) * PAIR;
  const stride = normals.count * 8;
  const means = normals.mean;
  const zero = f64x2.splat(0);
  const half = f64x2.splat(0.5);
  const one = f64x2.splat(1);
  for (let at = 0, pair = scratch; pair < end; at += 16, pair += PAIR) {
    const dispersion = f64x2.div(one, v128.load(normals.precision + at));
    v128.store(pair, dispersion, DISPERSION);
    v128.store(pair, f64x2.sqrt(dispersion), SD);
  }
  if (latent) {
    const bytes = load<i32>(counts.start + groups.count * 4) * 8;
    for (let row = 0; row < bytes; row += 16)
      v128.store(
        counts.rate + row,
        Pair.exp(f64x2.pmin(v128.load(counts.predictor + row), f64x2.splat(CAP))),
      );
  }

  let total = 0.0;
  for (let group = 0; group < groups.count * 8; group += 8) {
    const estimate = v128.load64_splat(groups.estimate + group);
    const variance = v128.load64_splat(groups.variance + group);
    const information = latent ? f64x2.div(one, variance) : zero;
    const noise = f64x2.mul(f64x2.sqrt(variance), v128.load64_splat(groups.deviate + group));
    for (let at = 0, pair = scratch; pair < end; at += 16, pair += PAIR) {
      const inverse = f64x2.div(one, f64x2.add(v128.load(pair, DISPERSION), variance));
      const root = f64x2.sqrt(inverse);
      const distance = f64x2.sub(estimate, v128.load(means + at));
      const pull = f64x2.mul(distance, inverse);
      const shift = f64x2.sub(
        f64x2.mul(f64x2.mul(v128.load(pair, SD), root), noise),
        f64x2.mul(variance, pull),
      );
      const squares = f64x2.sub(f64x2.mul(f64x2.mul(shift, shift), information), f64x2.mul(distance, pull));
      v128.store(pair, inverse, INVERSE);
      v128.store(pair, root, ROOT);
      v128.store(pair, shift, SHIFT);
      v128.store(pair, Pair.affine(v128.load(normals.logWeight + at), half, squares), TERM);
    }
    const first = latent ? load<i32>(counts.start + (group >> 1)) * 8 : 0;
    const last = latent ? load<i32>(counts.start + (group >> 1), 4) * 8 : 0;
    let value = -HALF_LOG_TWO_PI;
    if (latent) {
      for (let pair = scratch; pair < end; pair += PAIR)
        v128.store(pair, Pair.exp(f64x2.pmin(v128.load(pair, SHIFT), f64x2.splat(CAP))), GROWTH);
      value = addCounts(counts, first, last, scratch, end, stride);
    }

    let top = f64x2.splat(-f64.MAX_VALUE);
    for (let pair = scratch; pair < end; pair += PAIR) top = f64x2.pmax(top, v128.load(pair, TERM));
    top = f64x2.splat(Pair.largest(top));
    let sum = zero;
    for (let pair = scratch; pair < end; pair += PAIR) {
      // The floor keeps later products clear of subnormal numbers, which are slow.
      const exponent = f64x2.sub(v128.load(pair, TERM), top);
      const term = v128.andnot(
        f64x2.mul(Pair.exp(f64x2.pmax(exponent, f64x2.splat(-CAP))), v128.load(pair, ROOT)),
        f64x2.lt(exponent, f64x2.splat(-CAP)),
      );
      v128.store(pair, term, TERM);
      sum = f64x2.add(sum, term);
    }
    const mass = Pair.total(sum);
    const sd = sqrt(f64x2.extract_lane(variance, 0));
    value += f64x2.extract_lane(f64x2.add(top, Pair.log(f64x2.splat(latent ? mass * sd : mass))), 0);
    store<f64>(groups.value + group, value);
    total += value;

    const scale = f64x2.splat(1 / mass);
    let byEstimate = zero,
      byVariance = zero,
      byDeviate = zero;
    for (let at = 0, pair = scratch; pair < end; at += 16, pair += PAIR) {
      const share = f64x2.mul(v128.load(pair, TERM), scale);
      const inverse = v128.load(pair, INVERSE);
      const dispersion = v128.load(pair, DISPERSION);
      const pull = f64x2.mul(f64x2.sub(estimate, v128.load(means + at)), inverse);
      const widening = f64x2.mul(f64x2.mul(share, half), f64x2.sub(f64x2.mul(pull, pull), inverse));
      let byMean = f64x2.mul(share, pull);
      let byLogDispersion = f64x2.mul(widening, dispersion);
      if (latent) {
        // ∂t/∂θ = k, ∂t/∂z = s and ∂t/∂log φ = k·(s·z/2 + φ·d/V).
        const byShift = f64x2.mul(
          share,
          Pair.affine(v128.load(pair, SCORE), v128.load(pair, SHIFT), information),
        );
        const throughMean = f64x2.mul(byShift, f64x2.mul(variance, inverse));
        const width = f64x2.mul(v128.load(pair, SD), v128.load(pair, ROOT));
        const lever = Pair.affine(f64x2.mul(dispersion, pull), f64x2.mul(half, width), noise);
        byMean = f64x2.add(byMean, throughMean);
        byLogDispersion = Pair.affine(byLogDispersion, throughMean, lever);
        byDeviate = Pair.affine(byDeviate, byShift, width);
      }
      v128.store(pair, share, TERM);
      Normals.add(normals.gradientLogWeight + at, share);
      Normals.add(normals.gradientMean + at, byMean);
      Normals.add(normals.gradientLogPrecision + at, f64x2.neg(byLogDispersion));
      byEstimate = f64x2.sub(byEstimate, byMean);
      byVariance = f64x2.add(byVariance, widening);
    }
    store<f64>(groups.byEstimate + group, Pair.total(byEstimate));
    store<f64>(groups.byVariance + group, Pair.total(byVariance));
    store<f64>(groups.byDeviate + group, sd * Pair.total(byDeviate));
    if (latent) writeRowSlopes(counts, first, last, scratch, end, stride);

    if (withEffects) {
      let left = load<f64>(groups.choice + group);
      let chosen = scratch;
      for (let l = 0; l < normals.count && left > 0; l++) {
        chosen = scratch + (l >> 1) * PAIR + (l & 1) * 8;
        left -= load<f64>(chosen, TERM);
      }
      store<f64>(groups.effect + group, f64x2.extract_lane(estimate, 0) + load<f64>(chosen, SHIFT));
    }
  }
  return total;
}
