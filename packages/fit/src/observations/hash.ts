const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

/** The finaliser of MurmurHash3 (Appleby, 2011), a bijection of 32-bit words. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** Folds the 64 bits of `value` into a 32-bit hash. It is not cryptographic. */
export function hashNumber(seed: number, value: number): number {
  float[0] = value;
  return mix(mix(seed ^ words[0]) ^ words[1]);
}

/** A 64-bit hash of a multiset of rows. It sums the rows' hashes, so neither order nor grouping matters. */
export class Fingerprint {
  private readonly sums = new Int32Array(2);

  add(lower: number, upper: number, weight: number, frequency: number): void {
    let hash = hashNumber(0x243f6a88, lower);
    // The value's low word goes into the second sum again, so that the two do not collide together.
    const lowWord = words[0];
    if (upper !== lower) hash = hashNumber(hash ^ 1, upper);
    if (weight !== 1) hash = hashNumber(hash ^ 2, weight);
    this.sums[0] += Math.imul(hash, frequency);
    this.sums[1] += Math.imul(mix(hash ^ lowWord), frequency);
  }

  toString(): string {
    return Array.from(this.sums, (sum) => (sum >>> 0).toString(16).padStart(8, "0")).join("");
  }
}
