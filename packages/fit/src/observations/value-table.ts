import { hashNumber } from "./hash";

/** Distinct values with their sizes and weights, as parallel arrays. */
export interface Values {
  readonly value: Float64Array;
  readonly size: Float64Array;
  readonly weight: Float64Array;
}

function allocate(length: number): Values {
  return {
    value: new Float64Array(length),
    size: new Float64Array(length),
    weight: new Float64Array(length),
  };
}

/**
 * Distinct values in order of arrival, with a hash index (linear probing, at most half full). While the values
 * only rise or only fall, each is plainly new, so sorted input is neither hashed nor sorted.
 */
export class ValueTable {
  distinct = 0;
  private entries = allocate(128);
  /** An entry's position plus 1, or 0 in a free slot. It covers the first `indexed` entries. */
  private slots = new Int32Array(256);
  private indexed = 0;

  /** Adds to a value's size and weight. Returns false, and does nothing, if that would pass `capacity` values. */
  add(value: number, size: number, weight: number, capacity: number): boolean {
    const at = this.find(value);
    if (at === this.distinct) {
      if (at >= capacity) return false;
      if (at === this.entries.value.length) this.grow();
      this.entries.value[this.distinct++] = value;
    }
    this.entries.size[at] += size;
    this.entries.weight[at] += weight;
    return true;
  }

  /** Empties the table, and returns what it held in ascending order. */
  drain(): Values {
    const { entries, distinct } = this;
    const sorted = allocate(distinct);
    sorted.value.set(entries.value.subarray(0, distinct));
    const monotone = this.indexed === 0;
    const falling = monotone && entries.value[0] > sorted.value[distinct - 1];
    if (!monotone) sorted.value.sort();
    else if (falling) sorted.value.reverse();
    for (let i = 0; i < distinct; i++) {
      const at = !monotone ? this.find(sorted.value[i]) : falling ? distinct - 1 - i : i;
      sorted.size[i] = entries.size[at];
      sorted.weight[i] = entries.weight[at];
    }
    for (const array of [entries.size, entries.weight, this.slots]) array.fill(0);
    this.distinct = this.indexed = 0;
    return sorted;
  }

  /** The position of `value`, or `distinct` if it is new. */
  private find(value: number): number {
    const { distinct } = this;
    const values = this.entries.value;
    if (this.indexed === 0) {
      if (distinct === 0) return 0;
      const last = values[distinct - 1];
      if (value === last) return distinct - 1;
      if (distinct === 1 || value > last === last > values[0]) return distinct;
    }
    while (this.indexed < distinct) this.slots[this.probe(values[this.indexed])] = ++this.indexed;
    return (this.slots[this.probe(value)] || distinct + 1) - 1;
  }

  private probe(value: number): number {
    const { slots } = this;
    const values = this.entries.value;
    const mask = slots.length - 1;
    let slot = hashNumber(0, value) & mask;
    while (slots[slot] !== 0 && values[slots[slot] - 1] !== value) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const { entries, indexed } = this;
    this.entries = allocate(2 * entries.value.length);
    for (const key of ["value", "size", "weight"] as const) this.entries[key].set(entries[key]);
    this.slots = new Int32Array(2 * this.slots.length);
    for (let i = 0; i < indexed; i++) this.slots[this.probe(entries.value[i])] = i + 1;
  }
}
