import { InputError } from "@dsba/sba-core";
import { limits } from "../model/limits";
import { Bins } from "./bins";
import { exactGroup, type Group } from "./group";
import { regroup } from "./regroup";
import { ValueTable } from "./value-table";

/** Up to this many distinct values are kept exactly. */
const EXACT_VALUES = 2 ** 16;

/**
 * Summarises a stream of values in bounded memory. They are kept exactly while few are distinct. After that
 * most go straight into a narrow bin, and the rest wait in the table until it is full and is merged in.
 * The result depends on the order of the values, but not on how they were batched.
 */
export class Tally {
  private readonly table = new ValueTable();
  private bins: Bins | undefined;
  private seen = 0;

  constructor(private readonly merge: boolean) {}

  /** Adds `frequency` observations of `value`, each with the given weight. */
  add(value: number, frequency: number, weight: number): void {
    // One copy at a time, as in the expanded data, until they all go the same way.
    let left = frequency;
    for (let copy = 0; copy < 2 && left > 0; copy++, left--) this.place(value, 1, weight);
    if (left > 0) this.place(value, left, left * weight);
  }

  /** Ends the stream. The groups are ascending. */
  finish(): Group[] {
    if (this.bins) return regroup(this.bins.groups(), this.table.drain(), this.seen);
    const { value, size, weight } = this.table.drain();
    return Array.from(value, (x, i) => exactGroup(x, size[i], weight[i]));
  }

  private place(value: number, size: number, weight: number): void {
    const binned = size === 1 && this.bins !== undefined && this.bins.add(value, weight, this.seen);
    const capacity = this.merge ? EXACT_VALUES : limits.unmergedValues;
    while (!binned && !this.table.add(value, size, weight, capacity)) this.makeRoom();
    this.seen += size;
  }

  private makeRoom(): void {
    if (!this.merge) {
      throw new InputError(
        `the data have more than ${limits.unmergedValues} distinct values, the limit with merging off ` +
          "(each million needs about 700 MB); leave merging on",
      );
    }
    this.bins = new Bins(regroup(this.bins?.groups() ?? [], this.table.drain(), this.seen));
  }
}
