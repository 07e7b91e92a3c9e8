/** How many entries of an increasing array are ≤ x, by bisection. */
export function countAtMost(sorted: Float64Array, x: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The distinct values of a sorted array, which is overwritten. */
export function distinct(values: Float64Array): Float64Array {
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    // Adding 0 turns −0 into 0.
    if (count === 0 || values[i] !== values[count - 1]) values[count++] = values[i] + 0;
  }
  return values.subarray(0, count);
}
