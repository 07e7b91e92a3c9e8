import type { Link } from "@dsba/kernels";

type Pair = readonly [number, number];

/** A node's distance from the nearer end as a share of the width, and its weight. It stands at both ends. */
type Rule = readonly Pair[];

/** Four-point Gauss–Legendre. */
const SMOOTH: Rule = [1, -1].map((sign) => [
  (1 - Math.sqrt(3 / 7 + ((sign * 2) / 7) * Math.sqrt(6 / 5))) / 2,
  18 - sign * Math.sqrt(30),
]);

/** The tanh-sinh rule (Takahasi & Mori, 1974), which is unharmed by a singularity at an end. */
const SINGULAR: Rule = Array.from({ length: 19 }, (_, k) => {
  const t = (k + 0.5) / 6;
  const u = (Math.PI / 2) * Math.sinh(t);
  return [1 / (1 + Math.exp(2 * u)), Math.cosh(t) / Math.cosh(u) ** 2];
});

/** This many widths from a bound, the smooth rule averages a logarithm to 1e-12. */
const CLEARANCE = 8;

/** The averages of two functions over [from, to], within `bounds`. They may be singular at a bound. */
export function average(statistics: (x: number) => Pair, from: number, to: number, bounds: Link): Pair {
  const width = to - from;
  if (width === 0) return statistics(from);
  const clearance = Math.min(from - bounds.lower, bounds.upper - to);
  let total = 0;
  let first = 0;
  let second = 0;
  for (const [inset, weight] of clearance > CLEARANCE * width ? SMOOTH : SINGULAR) {
    for (const x of [from + inset * width, to - inset * width]) {
      // The outermost nodes, whose weight is negligible, can round onto the bound.
      if (x <= bounds.lower || x >= bounds.upper) continue;
      const values = statistics(x);
      total += weight;
      first += weight * values[0];
      second += weight * values[1];
    }
  }
  return [first / total, second / total];
}
