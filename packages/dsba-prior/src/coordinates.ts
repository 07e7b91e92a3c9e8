import type { BarycenterArray, Distribution } from "@dsba/sba-core";

/**
 * An array's unconstrained coordinates under the base law H. A node with interval (a, b] has
 * u = (H(node) − H(a)) / (H(b) − H(a)) and z = logit u. Under the prior the u are independent uniforms whatever the
 * root, so the term H(interval) vanishes, and every z is a valid array.
 *
 * The root has no coordinate: entry i − 2 is that of node i in heap order. A repeated node's is not finite.
 */
export function unconstrain(
  { nodes }: Pick<BarycenterArray, "nodes">,
  base: Pick<Distribution, "cdf" | "survival">,
): Float64Array {
  type Tails = readonly [below: number, above: number];
  const between = (a: Tails, b: Tails) => b[0] * a[1] - a[0] * b[1];
  const z = new Float64Array(nodes.length - 2);
  const visit = (node: number, lower: Tails, upper: Tails): void => {
    if (node >= nodes.length) return;
    const own: Tails = [base.cdf(nodes[node]), base.survival(nodes[node])];
    if (node > 1) z[node - 2] = Math.log(between(lower, own) / between(own, upper));
    visit(2 * node, lower, own);
    visit(2 * node + 1, own, upper);
  };
  visit(1, [0, 1], [1, 0]);
  return z;
}
