import type { Law } from "../measure";
import { logComplement } from "../numerics/incomplete";

/** Enough of a law to measure an interval. The log tails extend the answer past underflow. */
export type Measurable = Pick<Law, "cdf" | "survival" | "logDensity"> &
  Partial<Pick<Law, "lower" | "upper" | "logCdf" | "logSurvival">>;

// The five-point Gauss–Legendre rule on (−½, ½).
const NODES = [-0.453089922969332, -0.2692346550528415, 0, 0.2692346550528415, 0.453089922969332];
const WEIGHTS = [
  0.11846344252809454, 0.23931433524968324, 0.28444444444444444, 0.23931433524968324, 0.11846344252809454,
];
/** The change in log density, and the width over the distance to an end, below which that rule is exact to rounding. */
const FLAT = 0.02;

/**
 * The log mass, barycenter and variance of an interval over which the density is nearly flat, where a
 * difference of cdfs would cancel. Returns undefined for any other interval.
 */
export function flatInterval(law: Measurable, lower: number, upper: number) {
  const width = upper - lower;
  const clearance = Math.min(lower - (law.lower ?? -Infinity), (law.upper ?? Infinity) - upper);
  if (!(width < 2 * FLAT * clearance)) return undefined;
  const middle = lower + width / 2;
  const logHeight = law.logDensity(middle);
  let total = 0;
  let first = 0;
  let second = 0;
  for (let k = 0; k < NODES.length; k++) {
    const node = NODES[k];
    const logRatio = node === 0 ? 0 : law.logDensity(middle + width * node) - logHeight;
    if (!(Math.abs(logRatio) < FLAT)) return undefined;
    const weight = WEIGHTS[k] * Math.exp(logRatio);
    total += weight;
    first += weight * node;
    second += weight * node * node;
  }
  const shift = first / total;
  return {
    logMass: logHeight + Math.log(width * total),
    barycenter: middle + width * shift,
    variance: width * width * (second / total - shift * shift),
  };
}

/** log P(lower < X ≤ upper), accurate in both tails and for narrow intervals. Either end may be infinite. */
export function logIntervalProbability(law: Measurable, lower: number, upper: number): number {
  if (upper <= lower) return -Infinity;
  const below = lower === -Infinity ? 0 : law.cdf(lower);
  const inUpperTail = below > 0.5;
  let outer: number;
  let inner = below;
  if (inUpperTail) {
    outer = law.survival(lower);
    inner = upper === Infinity ? 0 : law.survival(upper);
  } else {
    outer = upper === Infinity ? 1 : law.cdf(upper);
    if (outer - below > 0.999) return Math.log1p(-below - (upper === Infinity ? 0 : law.survival(upper)));
  }
  if (inner > 0.999 * outer || outer < 1e-290) {
    const flat = flatInterval(law, lower, upper);
    if (flat) return flat.logMass;
    if (law.logCdf && law.logSurvival) {
      const logOuter = inUpperTail ? law.logSurvival(lower) : law.logCdf(upper);
      const logInner = inUpperTail ? law.logSurvival(upper) : law.logCdf(lower);
      return logOuter === -Infinity ? logOuter : logOuter + logComplement(logInner - logOuter);
    }
  }
  return Math.log(Math.max(0, outer - inner));
}
