import type { Workspace } from "./workspace";

/** Copies whole numbers into the workspace as 32-bit words, and returns their address. */
export function storeWords(workspace: Workspace, words: ArrayLike<number>): number {
  const room = workspace.allocate(Math.ceil(words.length / 2));
  new Int32Array(room.buffer, room.byteOffset, words.length).set(words);
  return room.byteOffset;
}

/** Stores a record of whole numbers and arrays' addresses, as an unmanaged class in `assembly/` reads it. */
export function storeRecord(workspace: Workspace, fields: readonly (number | Float64Array)[]): number {
  return storeWords(
    workspace,
    fields.map((field) => (typeof field === "number" ? field : workspace.address(field))),
  );
}

/** A copy of `values` in the workspace, padded with zeros to `length`. */
export function storeValues(
  workspace: Workspace,
  values: ArrayLike<number>,
  length = values.length,
): Float64Array {
  const copy = workspace.allocate(length);
  copy.set(values);
  return copy;
}
