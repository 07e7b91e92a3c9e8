import type { Group } from "./group";

/** A group, and how far it may grow: in width, and in size as a share of all observations. */
export interface Bin extends Group {
  readonly maxWidth: number;
  readonly maxShare: number;
}

// The fields of a bin. The two sums are of w·d and w·d², with d the deviation from ANCHOR.
const END = 0;
const MAX_SHARE = 1;
const LAST = 2;
const SIZE = 3;
const WEIGHT = 4;
const ANCHOR = 5;
const SUM = 6;
const SQUARES = 7;
const MIN = 8;
const MAX = 9;
const STRIDE = 10;

/** Slots in the even grid that narrows the search for a value's bin (Chen & Asau's guide table). */
const SLOTS = 1 << 15;

/** Ascending groups that take in further values in about constant time each. */
export class Bins {
  private readonly starts: Float64Array;
  private readonly fields: Float64Array;
  /** How many bins start in earlier slots. */
  private readonly guide = new Int32Array(SLOTS + 1);
  private readonly gridStart: number;
  private readonly slotsPerUnit: number;

  constructor(bins: readonly Bin[]) {
    this.starts = new Float64Array(bins.length);
    this.fields = new Float64Array(STRIDE * bins.length);
    const margin = bins.length >> 3;
    this.gridStart = bins[margin].mean;
    this.slotsPerUnit = SLOTS / (bins[bins.length - 1 - margin].mean - this.gridStart);
    const { starts, fields, guide } = this;
    bins.forEach((bin, i) => {
      // Ranges overlap when the input drifts. Means are ascending regardless.
      starts[i] = i > 0 && bin.min <= bins[i - 1].mean ? bin.mean : bin.min;
      guide[this.slot(starts[i]) + 1]++;
      const at = STRIDE * i;
      fields[at + END] = starts[i] + bin.maxWidth;
      fields[at + MAX_SHARE] = bin.maxShare;
      fields[at + LAST] = NaN;
      fields[at + SIZE] = bin.size;
      fields[at + WEIGHT] = bin.weight;
      fields[at + ANCHOR] = bin.mean;
      fields[at + SQUARES] = bin.weight * bin.variance;
      fields[at + MIN] = bin.min;
      fields[at + MAX] = bin.max;
    });
    for (let slot = 0; slot < SLOTS; slot++) guide[slot + 1] += guide[slot];
  }

  /**
   * Adds one observation, with `seen` before it. Returns false if its bin would grow too wide or too full, or
   * has just had the same value, which may be the start of a pile.
   */
  add(value: number, weight: number, seen: number): boolean {
    const { starts, fields } = this;
    const slot = this.slot(value);
    let low = this.guide[slot];
    let high = this.guide[slot + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= value) low = middle + 1;
      else high = middle;
    }
    if (low === 0) return false;
    const at = STRIDE * (low - 1);
    if (value > fields[at + END] || fields[at + SIZE] > fields[at + MAX_SHARE] * seen) return false;
    if (fields[at + END] > starts[low - 1]) {
      if (value === fields[at + LAST]) {
        // Closed until the next merge, so that no further copy is blurred.
        fields[at + MAX_SHARE] = 0;
        return false;
      }
      fields[at + LAST] = value;
    }
    const deviation = value - fields[at + ANCHOR];
    fields[at + SIZE] += 1;
    fields[at + WEIGHT] += weight;
    fields[at + SUM] += weight * deviation;
    fields[at + SQUARES] += weight * deviation * deviation;
    if (value < fields[at + MIN]) fields[at + MIN] = value;
    if (value > fields[at + MAX]) fields[at + MAX] = value;
    return true;
  }

  /** The groups as they now stand, ascending. */
  groups(): Group[] {
    const { fields } = this;
    const groups: Group[] = [];
    for (let at = 0; at < fields.length; at += STRIDE) {
      const weight = fields[at + WEIGHT];
      const offset = fields[at + SUM] / weight;
      groups.push({
        size: fields[at + SIZE],
        weight,
        mean: fields[at + ANCHOR] + offset,
        variance: Math.max(0, fields[at + SQUARES] / weight - offset * offset),
        min: fields[at + MIN],
        max: fields[at + MAX],
      });
    }
    return groups.sort((a, b) => a.mean - b.mean);
  }

  private slot(value: number): number {
    const position = (value - this.gridStart) * this.slotsPerUnit;
    return position >= SLOTS ? SLOTS - 1 : position > 0 ? position | 0 : 0;
  }
}
