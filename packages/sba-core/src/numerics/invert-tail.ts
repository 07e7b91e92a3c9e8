import type { Law } from "../measure";

type Invertible = Pick<Law, "lower" | "upper" | "cdf" | "survival"> & Partial<Pick<Law, "logDensity">>;

const NEWTON_STEPS = 40;
/** Bisection reaches neighbouring doubles from any bracket in fewer steps than are left after Newton's. */
const MAX_STEPS = 200;

/** A point between two others that halves their ratio when it is large, and their distance otherwise. */
function between(low: number, high: number): number {
  if (low < 0) return high > 0 ? 0 : -between(-high, -low);
  if (high === Infinity) return Math.min(Math.max(1, 2 * low, low ** 1.5), Number.MAX_VALUE);
  if (low === 0) return Math.max(Math.min(high / 2, high ** 1.5), Number.MIN_VALUE);
  return high > 4 * low ? Math.sqrt(low) * Math.sqrt(high) : low + (high - low) / 2;
}

/**
 * The smallest x with cdf(x) ≥ p, or with survival(x) ≤ p when `fromAbove`.
 *
 * With a density this is Newton's method on the log of the smaller tail, inside a bracket; near a finite
 * end of the support it steps in log distance, where a power tail is a straight line. Without one it
 * bisects to neighbouring doubles, so it also finds jumps exactly.
 */
export function invertTail(law: Invertible, p: number, fromAbove: boolean, start = NaN): number {
  if (!(p >= 0 && p <= 1)) return NaN;
  if (p > 0.5) return invertTail(law, 1 - p, !fromAbove, start);
  const end = fromAbove ? law.upper : law.lower;
  if (p === 0) return end;
  let low = law.lower;
  let high = law.upper;
  if (!law.logDensity && low > -Infinity && (fromAbove ? law.survival(low) <= p : law.cdf(low) >= p))
    return low;
  let x = start;
  for (let step = 0; step < MAX_STEPS; step++) {
    if (!(x > low && x < high)) x = between(low, high);
    if (!(x > low && x < high)) break;
    const tail = fromAbove ? law.survival(x) : law.cdf(x);
    if (fromAbove ? tail <= p : tail >= p) high = x;
    else low = x;
    if (!law.logDensity || step >= NEWTON_STEPS) continue;
    const logExcess = Math.log(tail / p);
    const move = (fromAbove ? logExcess : -logExcess) * Math.exp(Math.log(tail) - law.logDensity(x));
    const reach = x - end;
    const logMove = move / reach;
    let next = x + move;
    if (Number.isFinite(end))
      next = logMove < -1 ? end + reach * Math.exp(logMove) : x + reach * Math.expm1(logMove);
    if (next === x || (Math.abs(logExcess) < 1e-9 && next >= low && next <= high)) return next;
    x = next;
  }
  return high;
}
