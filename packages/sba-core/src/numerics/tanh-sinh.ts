/** Nodes come within 10⁻²⁷⁵ of each end. */
const REACH = 6;
const MIN_LEVEL = 2;
const MAX_LEVEL = 7;

/**
 * Integrates `size` functions at once over (0, 1) by Takahasi and Mori's tanh-sinh rule, which
 * tolerates singular ends. `integrand` is given u and 1 − u, each to full relative precision, and
 * writes its values; nodes where a value is not finite are left out. The step halves until every
 * integral changes by less than `tolerance` times the integral of its absolute value.
 */
export function tanhSinh(
  integrand: (u: number, complement: number, values: Float64Array) => void,
  size: number,
  tolerance: number,
): number[] {
  const values = new Float64Array(size);
  const sums = new Float64Array(size);
  const magnitudes = new Float64Array(size);
  /** Adds the node at t, and says whether it made a difference. */
  const visit = (t: number): boolean => {
    const odds = Math.exp(Math.PI * Math.sinh(t));
    const u = odds / (1 + odds);
    const complement = 1 / (1 + odds);
    const weight = Math.PI * Math.cosh(t) * u * complement;
    integrand(u, complement, values);
    let matters = false;
    for (let k = 0; k < size; k++) {
      const term = weight * values[k];
      if (!Number.isFinite(term)) continue;
      sums[k] += term;
      magnitudes[k] += Math.abs(term);
      matters ||= Math.abs(term) > 1e-18 * magnitudes[k];
    }
    return matters;
  };

  visit(0);
  let from = -3;
  let to = 3;
  for (let t = 1; t <= REACH; t++) {
    if (t <= -from && visit(-t) && t === -from && t < REACH) from--;
    if (t <= to && visit(t) && t === to && t < REACH) to++;
  }
  let integrals = Array.from(sums);
  for (let level = 1; level <= MAX_LEVEL; level++) {
    const step = 2 ** -level;
    for (let t = from + step; t < to; t += 2 * step) visit(t);
    const previous = integrals;
    integrals = Array.from(sums, (sum) => sum * step);
    const settled = integrals.every(
      (value, k) => Math.abs(value - previous[k]) <= tolerance * step * magnitudes[k],
    );
    if (settled && level >= MIN_LEVEL) break;
  }
  return integrals;
}
