import { InputError } from "@dsba/sba-core";
import { limits } from "../model/limits";
import { outsideSupport, type Support } from "../model/support";
import type { Group, Interval } from "./group";
import { Fingerprint } from "./hash";
import { forEachBatch, rowCount, type ObservationColumns, type Observations } from "./observations";
import { Tally } from "./tally";

/** The data once read, in their own units. */
export interface Sample {
  /** The uncensored values, ascending. */
  readonly groups: readonly Group[];
  readonly intervals: readonly Interval[];
  readonly skipped: number;
  readonly weighted: boolean;
  /** Σw / Σw², which scales the weights to sum to Kish's effective size. */
  readonly countPerWeight: number;
  readonly fingerprint: string;
}

/** An entry as a number, or NaN if it is missing. */
function toNumber(entry: unknown, row: number): number {
  if (typeof entry === "number") return entry;
  if (entry === null || entry === undefined) return NaN;
  if (typeof entry === "bigint") return Number(entry);
  const found = typeof entry === "string" ? JSON.stringify(entry.slice(0, 40)) : `this ${typeof entry}`;
  throw new InputError(`row ${row}: ${found} is not a number; pass numbers, with null for a missing one`);
}

function checkMagnitude(value: number, row: number): void {
  if (Math.abs(value) <= limits.magnitude) return;
  throw new InputError(`row ${row}: ${value} is beyond ±${limits.magnitude}; remove it, or rescale the data`);
}

class SampleReader {
  private readonly tally: Tally;
  private readonly fingerprint = new Fingerprint();
  private readonly intervals = new Map<string, { -readonly [Key in keyof Interval]: Interval[Key] }>();
  private rowsRead = 0;
  private skipped = 0;
  private weighted = false;
  private weightSum = 0;
  private squaredWeightSum = 0;

  constructor(
    private readonly support: Support,
    merge: boolean,
  ) {
    this.tally = new Tally(merge);
  }

  read(columns: ObservationColumns): void {
    const length = rowCount(columns);
    const { values, frequency, weights, event, rows } = columns;
    if (weights) this.weighted = true;
    for (let i = 0; i < length; i++) {
      const row = rows ? rows[i] : this.rowsRead + i + 1;
      const entry = values ? values[i] : [columns.lower?.[i], columns.upper?.[i]];
      let lower: number;
      let upper: number;
      if (typeof entry === "number") lower = upper = entry;
      else if (Array.isArray(entry)) {
        if (entry.length !== 2) {
          throw new InputError(
            `row ${row}: found a list of ${entry.length}; a censored value is [lower, upper]`,
          );
        }
        lower = toNumber(entry[0], row);
        upper = toNumber(entry[1], row);
      } else lower = upper = toNumber(entry, row);

      if (event) {
        const flag = event[i];
        const observed = typeof flag === "boolean" ? Number(flag) : toNumber(flag, row);
        if (observed === 0) upper = NaN;
        else if (Number.isNaN(observed)) lower = upper = NaN;
        else if (observed !== 1) {
          throw new InputError(`row ${row}: the event is ${observed}; use 1 for observed and 0 for censored`);
        }
      }
      const times = frequency ? toNumber(frequency[i], row) : 1;
      this.addRow(lower, upper, times, weights ? toNumber(weights[i], row) : 1, row);
    }
    this.rowsRead += length;
  }

  finish(): Sample {
    return {
      groups: this.tally.finish(),
      intervals: [...this.intervals.values()].sort((a, b) => a.lower - b.lower || a.upper - b.upper),
      skipped: this.skipped,
      weighted: this.weighted,
      countPerWeight: this.weightSum > 0 ? this.weightSum / this.squaredWeightSum : 1,
      fingerprint: this.fingerprint.toString(),
    };
  }

  private addRow(lower: number, upper: number, frequency: number, weight: number, row: number): void {
    if (frequency !== 1 && !Number.isNaN(frequency) && !(Number.isSafeInteger(frequency) && frequency >= 0)) {
      throw new InputError(
        `row ${row}: the frequency ${frequency} is not a count; pass --weights for survey weights`,
      );
    }
    if (weight < 0 || weight > limits.magnitude) {
      throw new InputError(`row ${row}: the weight is ${weight}; weights must be finite and not negative`);
    }
    if (frequency === 0) return;
    if ((Number.isNaN(lower) && Number.isNaN(upper)) || !(frequency * weight > 0)) {
      this.skipped += frequency || 1;
      return;
    }
    // Adding 0 turns −0 into 0, so that the two hash alike.
    if (lower === upper) this.addValue(lower + 0, frequency, weight, row);
    else {
      const from = Number.isNaN(lower) ? -Infinity : lower + 0;
      this.addInterval(from, Number.isNaN(upper) ? Infinity : upper + 0, frequency, weight, row);
    }
    this.weightSum += frequency * weight;
    this.squaredWeightSum += frequency * weight * weight;
  }

  private addValue(value: number, frequency: number, weight: number, row: number): void {
    checkMagnitude(value, row);
    if (value < this.support.lower || value > this.support.upper) {
      throw new InputError(`row ${row}: ${outsideSupport(String(value), value, this.support)}`);
    }
    this.tally.add(value, frequency, weight);
    this.fingerprint.add(value, value, weight, frequency);
  }

  private addInterval(lower: number, upper: number, frequency: number, weight: number, row: number): void {
    const key = `${lower} to ${upper}`;
    let interval = this.intervals.get(key);
    if (!interval) {
      if (lower !== -Infinity) checkMagnitude(lower, row);
      if (upper !== Infinity) checkMagnitude(upper, row);
      if (lower > upper) {
        throw new InputError(
          `row ${row}: the lower limit ${lower} exceeds the upper limit ${upper}; swap them`,
        );
      }
      if (upper <= this.support.lower || lower >= this.support.upper) {
        const beyond = upper <= this.support.lower ? -Infinity : Infinity;
        throw new InputError(`row ${row}: ${outsideSupport(`the interval ${key}`, beyond, this.support)}`);
      }
      if (this.intervals.size === limits.censoredIntervals) {
        throw new InputError(
          `row ${row}: more than ${limits.censoredIntervals} distinct censoring intervals; round their limits`,
        );
      }
      this.intervals.set(key, (interval = { lower, upper, size: 0, weight: 0 }));
    }
    interval.size += frequency;
    interval.weight += frequency * weight;
    this.fingerprint.add(lower, upper, weight, frequency);
  }
}

/** Reads the observations once, checking each row against `support`. */
export async function readSample(
  observations: Observations,
  support: Support,
  merge: boolean,
): Promise<Sample> {
  const reader = new SampleReader(support, merge);
  await forEachBatch(observations, (columns) => reader.read(columns));
  return reader.finish();
}
