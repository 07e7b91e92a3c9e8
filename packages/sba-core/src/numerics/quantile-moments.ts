import type { Tails } from "../measure";
import { tanhSinh } from "./tanh-sinh";

/** The mean and variance of a distribution from its quantiles, as ∫ Q(u) du and ∫ (Q(u) − mean)² du. */
export function quantileMoments(quantileAt: (u: number, complement: number) => number): {
  barycenter: number;
  variance: number;
} {
  const median = quantileAt(0.5, 0.5);
  const [first, second] = tanhSinh(
    (u, complement, values) => {
      values[0] = quantileAt(u, complement) - median;
      values[1] = values[0] * values[0];
    },
    2,
    1e-10,
  ).integrals;
  return { barycenter: median + first, variance: Math.max(0, second - first * first) };
}

/** The point with probability `below` under it and `above` over it, found from the smaller of the two. */
export function pointAt(
  tails: Pick<Tails, "quantile" | "upperQuantile">,
  below: number,
  above: number,
): number {
  return below <= above ? tails.quantile(below) : tails.upperQuantile(above);
}
