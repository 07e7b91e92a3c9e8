/** A node stays this share of its interval away from each end, so the array stays regular. */
const MARGIN = 0.02;

export type Range = readonly [lower: number, upper: number];

export const levelOf = (node: number): number => 32 - Math.clz32(node);

/** The interval that a node's ancestors leave it, in a tree in heap order whose root has all of `range`. */
export function intervalOf(nodes: Float64Array, node: number, range: Range): Range {
  if (node === 1) return range;
  const parent = node >> 1;
  const [lower, upper] = intervalOf(nodes, parent, range);
  return node % 2 === 0 ? [lower, nodes[parent]] : [nodes[parent], upper];
}

/**
 * The tree with one node moved as near to `target` as its interval allows. The descendants on each side are
 * stretched with their side of the interval, which keeps their order and so keeps the array valid.
 */
export function moveNode(nodes: Float64Array, node: number, target: number, range: Range): Float64Array {
  const [lower, upper] = intervalOf(nodes, node, range);
  const from = nodes[node];
  const margin = MARGIN * (upper - lower);
  const to = Math.max(Math.min(from, lower + margin), Math.min(target, Math.max(from, upper - margin)));
  return nodes.map((value, index) => {
    if (index === 0 || value <= lower || value >= upper) return value;
    const end = value < from ? lower : upper;
    return end + ((value - end) / (from - end)) * (to - end);
  });
}
