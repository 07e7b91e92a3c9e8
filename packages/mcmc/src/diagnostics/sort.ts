/** Values in ascending order, each with the index it came from. */
export interface Ordering {
  readonly sorted: Float64Array;
  readonly origin: Int32Array;
}

interface Workspace extends Ordering {
  /** The bits of `sorted`, low word first. */
  readonly words: Int32Array;
  readonly spare: Ordering;
  readonly bucketOf: Int32Array;
}

/** Buckets up to this size are left to the closing insertion sort. */
const SMALL_BUCKET = 24;

/**
 * Sorts finite values, in linear time, by a most-significant-digit radix sort of their bits. Bits grow like
 * the logarithm of a value, so heavy tails and far offsets cost no more than normal draws do.
 */
export function sortWithOrigin(values: Float64Array): Ordering {
  const { length } = values;
  const sorted = new Float64Array(length);
  const origin = new Int32Array(length);
  for (let i = 0; i < length; i++) {
    sorted[i] = values[i] + 0; // −0 becomes 0, so that equal values have equal bits
    origin[i] = i;
  }
  const words = new Int32Array(sorted.buffer);
  const spare = { sorted: new Float64Array(length), origin: new Int32Array(length) };
  distribute({ sorted, origin, words, spare, bucketOf: new Int32Array(length) }, 0, length);
  insertionSort(sorted, origin);
  return { sorted, origin };
}

/** Deals the range into as many buckets as it has values, and each large bucket again. */
function distribute(workspace: Workspace, start: number, end: number): void {
  const { sorted, origin, words, spare, bucketOf } = workspace;
  let least = start;
  let greatest = start;
  for (let i = start + 1; i < end; i++) {
    if (sorted[i] < sorted[least]) least = i;
    if (sorted[i] > sorted[greatest]) greatest = i;
  }
  if (least === greatest) return;

  const buckets = end - start;
  const scale = (buckets - 1) / doublesBetween(words, least, greatest);
  const edges = new Int32Array(buckets + 1);
  for (let i = start; i < end; i++) {
    const bucket = (doublesBetween(words, least, i) * scale) | 0;
    bucketOf[i] = bucket;
    edges[bucket]++;
  }
  edges[0] += start;
  for (let bucket = 1; bucket <= buckets; bucket++) edges[bucket] += edges[bucket - 1];
  for (let i = start; i < end; i++) {
    const place = --edges[bucketOf[i]];
    spare.sorted[place] = sorted[i];
    spare.origin[place] = origin[i];
  }
  sorted.set(spare.sorted.subarray(start, end), start);
  origin.set(spare.origin.subarray(start, end), start);
  for (let bucket = 0; bucket < buckets; bucket++) {
    if (edges[bucket + 1] - edges[bucket] > SMALL_BUCKET)
      distribute(workspace, edges[bucket], edges[bucket + 1]);
  }
}

/** How many doubles lie between two entries. Flipping a negative's bits, but for its sign, puts them in order. */
function doublesBetween(words: Int32Array, from: number, to: number): number {
  const fromSign = words[2 * from + 1] >> 31;
  const toSign = words[2 * to + 1] >> 31;
  const high =
    (words[2 * to + 1] ^ (toSign >>> 1)) * 2 ** 32 - (words[2 * from + 1] ^ (fromSign >>> 1)) * 2 ** 32;
  return high + (((words[2 * to] ^ toSign) >>> 0) - ((words[2 * from] ^ fromSign) >>> 0));
}

function insertionSort(sorted: Float64Array, origin: Int32Array): void {
  for (let i = 1; i < sorted.length; i++) {
    const value = sorted[i];
    const index = origin[i];
    let place = i;
    for (; place > 0 && sorted[place - 1] > value; place--) {
      sorted[place] = sorted[place - 1];
      origin[place] = origin[place - 1];
    }
    sorted[place] = value;
    origin[place] = index;
  }
}
