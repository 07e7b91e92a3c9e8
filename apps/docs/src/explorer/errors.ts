import type { BarycenterArray, Measure } from "@dsba/sba-core";

/**
 * W₁ and W₂ between a measure with no atoms and an array's measure. The optimal coupling sends each atom the
 * slice between two quantiles, whose moments give the cost exactly. That takes 2ⁿ quantiles, where the quadrature
 * of `wasserstein` takes thousands and cannot follow a drag.
 */
export function transportErrors(
  measure: Measure,
  { atoms, weights }: BarycenterArray,
): { w1: number; w2: number } {
  let absolute = 0;
  let squared = 0;
  let below = 0;
  let lower = -Infinity;
  for (const [i, atom] of atoms.entries()) {
    below += weights[i];
    const upper = i < atoms.length - 1 && below < 1 ? measure.quantile(below) : Infinity;
    const cut = Math.max(lower, Math.min(atom, upper));
    for (const { mass, barycenter, variance } of [measure.slice(lower, cut), measure.slice(cut, upper)]) {
      if (!(mass > 0)) continue;
      absolute += mass * Math.abs(barycenter - atom);
      squared += mass * (variance + (barycenter - atom) ** 2);
    }
    lower = upper;
  }
  return { w1: absolute, w2: Math.sqrt(squared) };
}
