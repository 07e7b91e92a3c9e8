import { InputError } from "../input-error";
import type { Measure, Slice } from "../measure";
import { invertTail } from "../numerics/invert-tail";
import { nextDown, nextUp } from "../numerics/neighbours";
import { LOBATTO_NODES, LOBATTO_WEIGHTS } from "../numerics/panels";
import { geometricEdges, tabulate, tabulatedMeasure } from "./tabulate";

const NAME = "the quantile function";
/** The probabilities nearest 0 and 1 at which the function is called. */
const FIRST = 2 ** -100;
const LAST = 1 - 2 ** -53;

/**
 * The measure with the given quantile function, gaps and point masses included. Its argument cannot come
 * within 10⁻¹⁶ of 1, so `fromDensity` is more accurate for a heavy upper tail.
 */
export function fromQuantile(quantile: (p: number) => number): Measure {
  const checked = (p: number): number => {
    const inside = Math.min(Math.max(p, FIRST), LAST);
    const x = quantile(inside);
    if (Number.isFinite(x)) return x;
    // Formulas such as erfinv(2p − 1) lose p altogether below 10⁻¹⁶.
    if (x === -Infinity && inside < Number.EPSILON) return checked(Number.EPSILON);
    throw new InputError(`${NAME} is ${x} at ${inside}; return a finite number for 0 < p < 1`, "quantile");
  };
  const cdf = (x: number): number => {
    if (!(x >= checked(0))) return Number.isNaN(x) ? x : 0;
    if (x >= checked(1)) return 1;
    const exceeds = (p: number): number => Number(checked(p) > x);
    return nextDown(
      invertTail({ lower: 0, upper: 1, cdf: exceeds, survival: (p) => 1 - exceeds(p) }, 0.5, false),
    );
  };
  const piece = (from: number, to: number): Slice => {
    const start = checked(nextUp(from));
    let first = 0;
    let second = 0;
    for (let k = 1; k < LOBATTO_NODES.length; k++) {
      const p = LOBATTO_NODES[k] === 1 ? to : Math.max(from + (to - from) * LOBATTO_NODES[k], nextUp(from));
      const rise = checked(p) - start;
      if (rise < -1e-6 * (1 + Math.abs(start)) && to - from > 1e-9) {
        throw new InputError(`${NAME} falls between ${from} and ${to}; it must not decrease`, "quantile");
      }
      first += LOBATTO_WEIGHTS[k] * rise;
      second += LOBATTO_WEIGHTS[k] * rise * rise;
    }
    return { mass: to - from, barycenter: start + first, variance: Math.max(0, second - first * first) };
  };
  const { slice } = tabulate(NAME, geometricEdges(0, 1), piece, () => Number.EPSILON);
  const [lower, upper] = [quantile(0), quantile(1)];
  const ends = {
    lower: Number.isFinite(lower) && lower > -1e15 ? lower : -Infinity,
    upper: upper < 1e15 ? upper : Infinity,
  };
  const tails = {
    cdf,
    survival: (x: number) => 1 - cdf(x),
    quantile: checked,
    upperQuantile: (q: number) => checked(1 - q),
  };
  return tabulatedMeasure(NAME, ends, tails, (from, to) => slice(cdf(from), cdf(to)), 1e-12);
}
