import { InputError } from "@dsba/sba-core";

/** At most `most` of the indices below `length`, evenly spaced, so that every chain keeps its share. */
export function thin(length: number, most: number): Int32Array {
  if (!(most >= 1)) throw new InputError(`maxDraws is ${most}; give at least 1`, "maxDraws");
  const indices = new Int32Array(Math.min(length, most));
  for (let k = 0; k < indices.length; k++) indices[k] = ((k + 0.5) * length) / indices.length;
  return indices;
}

/** For points `start` to `end` (exclusive), the function that gives their values under one draw. */
export type RowSource = (start: number, end: number) => (draw: number) => ArrayLike<number>;

/** Values held at once: 2 MB, which stay in cache. */
const BLOCK_VALUES = 2 ** 18;
const FEWEST_POINTS = 16;

/**
 * Reduces each point's values across the chosen draws. Values come a draw at a time, so they are transposed in
 * blocks of points, and memory does not grow with points × draws. `reduce` may overwrite its argument.
 */
export function acrossDraws<Result>(
  points: number,
  draws: Int32Array,
  source: RowSource,
  reduce: (values: Float64Array, point: number) => Result,
): Result[] {
  const { length } = draws;
  const width = Math.min(points, Math.max(FEWEST_POINTS, Math.floor(BLOCK_VALUES / length)));
  const table = new Float64Array(width * length);
  const results: Result[] = [];
  for (let start = 0; start < points; start += width) {
    const count = Math.min(width, points - start);
    const rowOf = source(start, start + count);
    for (let k = 0; k < length; k++) scatter(rowOf(draws[k]), count, table, k, length);
    for (let i = 0; i < count; i++)
      results.push(reduce(table.subarray(i * length, (i + 1) * length), start + i));
  }
  return results;
}

function scatter(
  row: ArrayLike<number>,
  count: number,
  table: Float64Array,
  first: number,
  stride: number,
): void {
  for (let i = 0, at = first; i < count; i++, at += stride) table[at] = row[i];
}
