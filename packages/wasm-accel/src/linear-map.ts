import { storeValues } from "./records";
import type { Workspace } from "./workspace";

/** The loops over rows take this many at a time. */
const ROWS_AT_ONCE = 8;

/** A vector in a workspace, and a likelihood's derivatives in it. */
export interface Differentiated {
  readonly value: Float64Array;
  readonly gradient: Float64Array;
}

/** value = constant + Σ_j input_j·column_j, padded with zeros. It takes 8 bytes a row for each column, and 24 more. */
export class LinearMap implements Differentiated {
  readonly rows: number;
  readonly value: Float64Array;
  readonly gradient: Float64Array;
  /** Sets `value` from the input's. */
  readonly forward: () => void;
  /** Adds to the input's gradient what `gradient` implies. */
  readonly backward: () => void;

  constructor(
    workspace: Workspace,
    input: Differentiated,
    columns: readonly Float64Array[],
    constant: Float64Array,
  ) {
    this.rows = constant.length;
    const padded = ROWS_AT_ONCE * Math.ceil(this.rows / ROWS_AT_ONCE);
    const stored = workspace.allocate(padded * columns.length);
    columns.forEach((column, j) => stored.set(column, j * padded));
    this.value = workspace.allocate(padded);
    this.gradient = workspace.allocate(padded);
    const [matrix, from, offset, to, slope, gradient] = [
      stored,
      input.value,
      storeValues(workspace, constant, padded),
      this.value,
      this.gradient,
      input.gradient,
    ].map((array) => workspace.address(array));
    const [{ mapForward, mapBackward }, { length }] = [workspace.loops, columns];
    this.forward = () => mapForward(matrix, padded, length, from, offset, to);
    this.backward = () => mapBackward(matrix, padded, length, slope, gradient);
  }
}
