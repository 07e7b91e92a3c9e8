import erfcinv from "@stdlib/math-base-special-erfcinv";
import type { Ordering } from "./sort";

/** The scores of the last sample size used, indexed by twice the zero-based rank; 0 until first needed. */
let scoreTable = new Float64Array(0);

/**
 * Replaces each value by Φ⁻¹((r − 3/8) / (S + 1/4)), r being its rank among S, averaged over ties. The
 * scores come back in the values' original order.
 */
export function normalScores({ sorted, origin }: Ordering): Float64Array {
  const size = sorted.length;
  if (scoreTable.length !== 2 * size - 1) scoreTable = new Float64Array(2 * size - 1);
  const table = scoreTable;
  const scores = new Float64Array(size);
  for (let first = 0; first < size;) {
    let last = first;
    while (last + 1 < size && sorted[last + 1] === sorted[first]) last++;
    // Always from the lower half, so that a score does not depend on which sample needed it first.
    if (table[first + last] === 0) tabulate(Math.min(first + last, table.length - 1 - first - last), size);
    const score = table[first + last];
    while (first <= last) scores[origin[first++]] = score;
  }
  return scores;
}

function tabulate(twiceRank: number, size: number): void {
  const score = Math.SQRT2 * erfcinv((twiceRank + 1.25) / (size + 0.25));
  scoreTable[twiceRank] = -score;
  scoreTable[scoreTable.length - 1 - twiceRank] = score;
}

/** The ordering of |x − centre|, by merging the two sorted sides from the outside in. */
export function fold({ sorted, origin }: Ordering, centre: number): Ordering {
  const distances = new Float64Array(sorted.length);
  const foldedOrigin = new Int32Array(sorted.length);
  let left = 0;
  let right = sorted.length - 1;
  for (let place = right; place >= 0; place--) {
    // The side is a coin toss, so it is chosen by arithmetic rather than by a branch.
    const takeLeft = Number(centre - sorted[left] > sorted[right] - centre);
    const taken = right + takeLeft * (left - right);
    distances[place] = Math.abs(sorted[taken] - centre);
    foldedOrigin[place] = origin[taken];
    left += takeLeft;
    right -= 1 - takeLeft;
  }
  return { sorted: distances, origin: foldedOrigin };
}

/** The ordering of the first `count` original values alone. */
export function restrict(ordering: Ordering, count: number): Ordering {
  if (count === ordering.origin.length) return ordering;
  const sorted = new Float64Array(count);
  const origin = new Int32Array(count);
  for (let i = 0, place = 0; place < count; i++) {
    if (ordering.origin[i] >= count) continue;
    sorted[place] = ordering.sorted[i];
    origin[place++] = ordering.origin[i];
  }
  return { sorted, origin };
}

/** The quantile that interpolates between order statistics, as R's does by default. */
export function quantile({ sorted }: Ordering, probability: number): number {
  const position = 1 + (sorted.length - 1) * probability;
  const below = sorted[Math.floor(position) - 1];
  const above = sorted[Math.ceil(position) - 1];
  const share = position % 1;
  return below === above ? below : (1 - share) * below + share * above;
}
