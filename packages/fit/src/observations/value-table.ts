import { hashNumber } from "./hash";

/** Numbers an entry takes: its value, size and weight. A size of 0 marks a free entry. */
const STRIDE = 3;

/** Distinct values with their sizes and weights: a hash table with linear probing, at most half full. */
export class ValueTable {
  distinct = 0;
  private entries = new Float64Array(STRIDE * 256);
  /** The values in order of arrival, which sorts faster than hash order when the input has a trend. */
  private values = new Float64Array(128);

  has(value: number): boolean {
    return this.entries[this.find(value) + 1] !== 0;
  }

  add(value: number, size: number, weight: number): void {
    const at = this.find(value);
    const isNew = this.entries[at + 1] === 0;
    this.entries[at] = value;
    this.entries[at + 1] += size;
    this.entries[at + 2] += weight;
    if (!isNew) return;
    this.values[this.distinct++] = value;
    if (this.distinct === this.values.length) this.grow();
  }

  /** Empties the table, and returns what it held in ascending order. */
  drain(): { value: Float64Array; size: Float64Array; weight: Float64Array } {
    const value = this.values.slice(0, this.distinct).sort();
    const size = new Float64Array(value.length);
    const weight = new Float64Array(value.length);
    for (let i = 0; i < value.length; i++) {
      const at = this.find(value[i]);
      size[i] = this.entries[at + 1];
      weight[i] = this.entries[at + 2];
    }
    this.entries.fill(0);
    this.distinct = 0;
    return { value, size, weight };
  }

  private find(value: number): number {
    const { entries } = this;
    const mask = 2 * this.values.length - 1;
    let slot = hashNumber(0, value) & mask;
    while (entries[STRIDE * slot + 1] !== 0 && entries[STRIDE * slot] !== value) slot = (slot + 1) & mask;
    return STRIDE * slot;
  }

  private grow(): void {
    const { entries, values } = this;
    this.entries = new Float64Array(2 * entries.length);
    this.values = new Float64Array(2 * values.length);
    this.values.set(values);
    for (let from = 0; from < entries.length; from += STRIDE) {
      if (entries[from + 1] === 0) continue;
      const to = this.find(entries[from]);
      for (let field = 0; field < STRIDE; field++) this.entries[to + field] = entries[from + field];
    }
  }
}
