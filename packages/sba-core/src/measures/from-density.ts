import { InputError } from "../input-error";
import { EMPTY_SLICE } from "../measure";
import type { Measure, Slice } from "../measure";
import { invertTail } from "../numerics/invert-tail";
import { LOBATTO_NODES, LOBATTO_WEIGHTS } from "../numerics/panels";
import { supportEnds } from "../support";
import type { Support } from "../support";
import { geometricEdges, tabulate, tabulatedMeasure } from "./tabulate";

const NAME = "the density";

/**
 * The measure with a density proportional to `density`, integrated once by adaptive quadrature. A peak
 * narrower than about 10⁻⁴ of its distance from 0 and from both ends can be missed: give ends near it.
 * NaN counts as 0 beyond all the mass, where formulas overflow, and is an error amid it.
 */
export function fromDensity(density: (x: number) => number, support?: Support): Measure {
  const ends = supportEnds(support);
  const undefinedAt: number[] = [];
  let tabulating = true;
  const height = (x: number): number => {
    const value = density(x);
    if (value < 0) throw new InputError(`${NAME} is ${value} at ${x}; it must not be negative`, "density");
    if (tabulating && Number.isNaN(value) && x !== 0) undefinedAt.push(x);
    return value < Infinity ? value : 0;
  };
  const piece = (from: number, to: number): Slice => {
    const width = to - from;
    let sum = 0;
    let first = 0;
    let second = 0;
    for (let k = 0; k < LOBATTO_NODES.length; k++) {
      const node = LOBATTO_NODES[k];
      const weight = LOBATTO_WEIGHTS[k] * height(node === 1 ? to : from + width * node);
      sum += weight;
      first += weight * node;
      second += weight * node * node;
    }
    if (!(sum * width > 0)) return EMPTY_SLICE;
    const offset = first / sum;
    const variance = width * width * Math.max(0, second / sum - offset * offset);
    return { mass: sum * width, barycenter: from + width * offset, variance };
  };
  // Rounding moves a node by ε|x|, which is this share of the panel.
  const massNoise = (from: number, to: number, mass: number): number =>
    1e-290 + (mass * Number.EPSILON * Math.max(-from, to)) / (to - from);
  const { total, slice } = tabulate(NAME, geometricEdges(ends.lower, ends.upper), piece, massNoise);
  tabulating = false;

  const law = {
    ...ends,
    cdf: (x: number) => (Number.isNaN(x) ? x : slice(-Infinity, x).mass),
    survival: (x: number) => (Number.isNaN(x) ? x : slice(x, Infinity).mass),
    logDensity: (x: number) => (x < ends.lower || x > ends.upper ? -Infinity : Math.log(height(x) / total)),
    quantile: (p: number): number => invertTail(law, p, false),
    upperQuantile: (q: number): number => invertTail(law, q, true),
  };
  const bulk = [law.quantile(1e-9), law.upperQuantile(1e-9)];
  const hole = undefinedAt.find((x) => x > bulk[0] && x < bulk[1]);
  if (hole !== undefined) throw new InputError(`${NAME} is NaN at ${hole}; return a number there`, "density");
  return tabulatedMeasure(NAME, ends, law, slice, 1e-40);
}
