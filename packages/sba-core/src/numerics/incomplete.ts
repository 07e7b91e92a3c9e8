// The incomplete gamma and beta functions on the log scale, which @stdlib does not offer: a censored
// observation or a restricted law can lie where the plain functions underflow.
import { logGamma } from "./stdlib";

export const HALF_LOG_TWO_PI = 0.9189385332046728;
const TINY = 1e-300;
const CONVERGED = 4e-16;
/** The expansions take about 9 √shape terms at worst, so this serves shapes up to 10¹². */
const MAX_TERMS = 1e7;

/** log(1 − eˣ) for x ≤ 0. */
export function logComplement(x: number): number {
  return x > -Math.LN2 ? Math.log(-Math.expm1(Math.min(x, 0))) : Math.log1p(-Math.exp(x));
}

/** log Γ(a) less Stirling's approximation (a − ½) log a − a + ½ log 2π. */
function stirlingError(a: number): number {
  if (a < 15) return logGamma(a) - (a - 0.5) * Math.log(a) + a - HALF_LOG_TWO_PI;
  const s = 1 / (a * a);
  return (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / a;
}

/** a log(x / a) − (x − a), without the cancellation of large terms near x = a. */
export function logPowerRatio(a: number, x: number): number {
  const excess = x - a;
  return a * (Math.abs(excess) < 0.5 * a ? Math.log1p(excess / a) : Math.log(x) - Math.log(a)) - excess;
}

/** The constant c with log(xᵃ e⁻ˣ / Γ(a)) = c + logPowerRatio(a, x). */
export function gammaConstant(a: number): number {
  return 0.5 * Math.log(a) - HALF_LOG_TWO_PI - stirlingError(a);
}

/** The constant that `logBetaFactor` needs. */
export function betaConstant(a: number, b: number): number {
  return gammaConstant(a) + gammaConstant(b) - gammaConstant(a + b);
}

/** log(xᵃ yᵇ / B(a, b)), where y = 1 − x. */
export function logBetaFactor(a: number, b: number, constant: number, x: number, y: number): number {
  return constant + logPowerRatio(a, (a + b) * x) + logPowerRatio(b, (a + b) * y);
}

/**
 * log P(a, x), or log Q(a, x) when `upper`: by the power series below a + 1, and above it by
 * Legendre's continued fraction in Lentz's form. `constant` is `gammaConstant(a)`.
 */
export function logGammaTail(a: number, constant: number, x: number, upper: boolean): number {
  if (x <= 0) return upper ? 0 : -Infinity;
  if (x === Infinity) return upper ? -Infinity : 0;
  const logFactor = constant + logPowerRatio(a, x);
  if (x < a + 1) {
    let term = 1;
    let sum = 1;
    for (let n = 1; n < MAX_TERMS && term > 1e-17 * sum; n++) {
      term *= x / (a + n);
      sum += term;
    }
    const logLower = logFactor + Math.log(sum / a);
    return upper ? logComplement(logLower) : Math.min(logLower, 0);
  }
  let denominator = x + 1 - a;
  let c = 1 / TINY;
  let d = 1 / denominator;
  let fraction = d;
  for (let n = 1; n < MAX_TERMS; n++) {
    const numerator = n * (a - n);
    denominator += 2;
    d = 1 / (denominator + numerator * d || TINY);
    c = denominator + numerator / c || TINY;
    fraction *= c * d;
    if (!(Math.abs(c * d - 1) > CONVERGED)) break;
  }
  const logUpper = logFactor + Math.log(fraction);
  return upper ? logUpper : logComplement(logUpper);
}

/** I_x(a, b) · B(a, b) / (xᵃ (1 − x)ᵇ) as a continued fraction, quick for x < (a + 1) / (a + b + 2). */
function betaFraction(a: number, b: number, x: number): number {
  let c = 1;
  let d = 1 / (1 - ((a + b) * x) / (a + 1) || TINY);
  let fraction = d;
  for (let n = 1; n < MAX_TERMS; n++) {
    const even = (n * (b - n) * x) / ((a + 2 * n - 1) * (a + 2 * n));
    d = 1 / (1 + even * d || TINY);
    c = 1 + even / c || TINY;
    fraction *= c * d;
    const odd = (-(a + n) * (a + b + n) * x) / ((a + 2 * n) * (a + 2 * n + 1));
    d = 1 / (1 + odd * d || TINY);
    c = 1 + odd / c || TINY;
    fraction *= c * d;
    if (!(Math.abs(c * d - 1) > CONVERGED)) break;
  }
  return fraction / a;
}

/** log I_x(a, b), where y = 1 − x. For the upper tail, swap a with b and x with y. */
export function logBetaTail(a: number, b: number, constant: number, x: number, y: number): number {
  if (x <= 0) return -Infinity;
  if (y <= 0) return 0;
  const logFactor = logBetaFactor(a, b, constant, x, y);
  return x * (b + 1) < y * (a + 1)
    ? Math.min(logFactor + Math.log(betaFraction(a, b, x)), 0)
    : logComplement(logFactor + Math.log(betaFraction(b, a, y)));
}
