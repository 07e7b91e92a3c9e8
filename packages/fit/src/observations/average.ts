import type { Link } from "@dsba/kernels";
import { tanhSinh } from "@dsba/sba-core";

type Pair = readonly [number, number];

/** Four-point Gauss–Legendre: a node's distance from either end as a share of the width, and its weight. */
const NODES: readonly Pair[] = [1, -1].map((sign) => [
  (1 - Math.sqrt(3 / 7 + ((sign * 2) / 7) * Math.sqrt(6 / 5))) / 2,
  (18 - sign * Math.sqrt(30)) / 72,
]);

/** This many widths from a bound, four points average a logarithm to 1e-12. Nearer, tanh-sinh takes over. */
const CLEARANCE = 8;

/** The averages of two functions over [from, to], within `bounds`. They may be singular at a bound. */
export function average(statistics: (x: number) => Pair, from: number, to: number, bounds: Link): Pair {
  const width = to - from;
  if (width === 0) return statistics(from);
  if (Math.min(from - bounds.lower, bounds.upper - to) <= CLEARANCE * width) {
    const integrals = tanhSinh(
      (u, complement, values) => values.set(statistics(u < 0.5 ? from + u * width : to - complement * width)),
      2,
      1e-9,
    );
    return [integrals[0], integrals[1]];
  }
  let first = 0;
  let second = 0;
  for (const [inset, weight] of NODES) {
    const left = statistics(from + inset * width);
    const right = statistics(to - inset * width);
    first += weight * (left[0] + right[0]);
    second += weight * (left[1] + right[1]);
  }
  return [first, second];
}
