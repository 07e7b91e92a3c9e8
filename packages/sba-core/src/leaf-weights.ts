/**
 * Inverts a barycenter tree: writes the mass of every node's interval, the atoms' weights last.
 *
 * Both arrays are in heap order: the root at index 1, the children of i at 2i and 2i + 1, and the
 * 2^depth atoms from index 2^depth on. A node m with children L and R sends (R − m) / (R − L) of its
 * mass left and (m − L) / (R − L) right, with 0/0 sending everything left (Hill and Monticino, 1998).
 * Costs one division per inner node and allocates nothing. The tree is not checked.
 */
export function leafWeights(nodes: Float64Array, depth: number, mass: Float64Array): void {
  const atomCount = 1 << depth;
  mass[1] = 1;
  for (let node = 1; node < atomCount; node++) {
    const left = nodes[2 * node];
    const right = nodes[2 * node + 1];
    const width = right - left;
    if (width > 1e-300) {
      const massPerWidth = mass[node] / width;
      mass[2 * node] = massPerWidth * (right - nodes[node]);
      mass[2 * node + 1] = massPerWidth * (nodes[node] - left);
    } else {
      // A point mass, or a width so small that its reciprocal would overflow.
      mass[2 * node] = width === 0 ? mass[node] : mass[node] * ((right - nodes[node]) / width);
      mass[2 * node + 1] = width === 0 ? 0 : mass[node] * ((nodes[node] - left) / width);
    }
  }
}
