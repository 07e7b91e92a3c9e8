import { InputError } from "../input-error";
import { EMPTY_SLICE } from "../measure";
import type { Measure, Slice } from "../measure";
import { invertTail } from "../numerics/invert-tail";
import { nextDown } from "../numerics/neighbours";
import { LOBATTO_NODES, LOBATTO_WEIGHTS } from "../numerics/panels";
import { supportEnds } from "../support";
import type { Support } from "../support";
import { geometricEdges, HORIZON, tabulate, tabulatedMeasure } from "./tabulate";

const NAME = "the cdf";
/** How far a cdf may fall, or stray from [0, 1], through its own rounding. */
const SLACK = 1e-6;

/**
 * The measure with the given cdf, jumps included. A cdf cannot show the last 10⁻¹⁶ of the upper tail, so
 * `fromDensity` is more accurate for a heavy one.
 */
export function fromCdf(cdf: (x: number) => number, support?: Support): Measure {
  const ends = supportEnds(support);
  const checked = (x: number): number => {
    if (x < ends.lower || x === -Infinity) return 0;
    if (x >= ends.upper) return 1;
    const p = cdf(x);
    if (p >= -SLACK && p <= 1 + SLACK) return Math.min(Math.max(p, 0), 1);
    throw new InputError(`${NAME} is ${p} at ${x}; return a probability, or give lower and upper`, "cdf");
  };
  const tails = {
    ...ends,
    cdf: checked,
    survival: (x: number) => 1 - checked(x),
    quantile: (p: number): number => invertTail(tails, p, false),
    upperQuantile: (q: number): number => invertTail(tails, q, true),
  };
  /** By parts, E[(X − a)ᵏ] = ∫ k (x − a)ᵏ⁻¹ (F(b) − F(x)) dx / mass. */
  const piece = (from: number, to: number): Slice => {
    const width = to - from;
    const top = checked(to);
    const mass = top - checked(from);
    if (mass < -SLACK)
      throw new InputError(`${NAME} falls between ${from} and ${to}; it must not decrease`, "cdf");
    if (!(mass > 0)) return EMPTY_SLICE;
    if (width <= 1e-11 * Math.abs(to) + 1e-300) {
      // Only a jump puts noticeable mass in so narrow a panel.
      const share = { ...tails, lower: from, upper: to, cdf: (x: number) => 1 - (top - checked(x)) / mass };
      return { mass, barycenter: invertTail(share, 0.5, false), variance: 0 };
    }
    let first = LOBATTO_WEIGHTS[0];
    let second = 0;
    for (let k = 1; k < LOBATTO_NODES.length - 1; k++) {
      const weight =
        LOBATTO_WEIGHTS[k] *
        Math.min(Math.max((top - checked(from + width * LOBATTO_NODES[k])) / mass, 0), 1);
      first += weight;
      second += 2 * weight * LOBATTO_NODES[k];
    }
    return {
      mass,
      barycenter: from + width * first,
      variance: width * width * Math.max(0, second - first * first),
    };
  };
  const start = nextDown(Math.max(tails.quantile(1e-60), -HORIZON));
  const edges = geometricEdges(start, Math.min(tails.upperQuantile(2 * Number.EPSILON), HORIZON));
  const { slice } = tabulate(NAME, edges, piece, () => 4 * Number.EPSILON);
  return tabulatedMeasure(NAME, ends, tails, slice, 1e-12);
}
