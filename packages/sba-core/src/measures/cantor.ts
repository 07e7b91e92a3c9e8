import { EMPTY_SLICE, firstMoment, joinSlices } from "../measure";
import type { Measure, Slice } from "../measure";

/** The part in (lower, upper] of the copy of the measure that has this mass on [start, start + width]. */
function sliceOfCopy(lower: number, upper: number, start: number, width: number, mass: number): Slice {
  const barycenter = start + width / 2;
  if (upper <= start || lower > start + width) return EMPTY_SLICE;
  if (lower <= start && start + width <= upper) return { mass, barycenter, variance: (width * width) / 8 };
  if (barycenter === start) return lower < start ? { mass, barycenter, variance: 0 } : EMPTY_SLICE;
  const third = width / 3;
  return joinSlices(
    sliceOfCopy(lower, upper, start, third, mass / 2),
    sliceOfCopy(lower, upper, start + 2 * third, third, mass / 2),
  );
}

/** Reads p's binary digits as ternary digits 0 and 2. A dyadic p ends in zeros when `upperEnd`, else in ones. */
function fromDigits(p: number, upperEnd: boolean): number {
  if (!(p > 0 && p < 1)) return p === 0 || p === 1 ? p : NaN;
  let x = 0;
  for (let rest = 2 * p, digit = 2 / 3; x + digit > x; rest *= 2, digit /= 3) {
    if (rest > 1 || (upperEnd && rest === 1)) {
      x += digit;
      rest -= 1;
    }
  }
  return x;
}

/** The uniform measure on the middle-thirds Cantor set. None of its barycenters lies in its support. */
export function cantor(): Measure {
  const slice = (lower: number, upper: number): Slice => sliceOfCopy(lower, upper, 0, 1, 1);
  return {
    lower: 0,
    upper: 1,
    mean: 1 / 2,
    variance: 1 / 8,
    cdf: (x) => (Number.isNaN(x) ? x : slice(-Infinity, x).mass),
    survival: (x) => (Number.isNaN(x) ? x : slice(-Infinity, 1 - x).mass),
    quantile: (p) => fromDigits(p, false),
    upperQuantile: (q) => 1 - fromDigits(q, true),
    slice: (lower, upper) => (lower < upper ? slice(lower, upper) : EMPTY_SLICE),
    partialMean: (lower, upper) => (lower < upper ? firstMoment(slice(lower, upper)) : 0),
    toString: () => "the Cantor measure",
  };
}
