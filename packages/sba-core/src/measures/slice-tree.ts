import { EMPTY_SLICE, joinSlices } from "../measure";
import type { Slice } from "../measure";

/**
 * A segment tree over consecutive slices: returns a function that joins those with from ≤ index < to in
 * O(log N). Unlike differences of running sums, it keeps every digit of a small slice beside large ones.
 */
export function sliceTree(leaves: readonly Slice[]): (from: number, to: number) => Slice {
  const count = leaves.length;
  const tree = leaves.concat(leaves);
  for (let node = count - 1; node > 0; node--) tree[node] = joinSlices(tree[2 * node], tree[2 * node + 1]);
  return (from, to) => {
    let joined = EMPTY_SLICE;
    for (let left = from + count, right = to + count; left < right; left >>= 1, right >>= 1) {
      if (left & 1) joined = joinSlices(joined, tree[left++]);
      if (right & 1) joined = joinSlices(joined, tree[--right]);
    }
    return joined;
  };
}
