import { InputError } from "../input-error";

/** The deepest array that is built: about four million atoms. */
export const MAX_DEPTH = 22;

/** Returns a depth once it is known to be a whole number from 0 to `limit`. */
export function checkDepth(depth: number, limit = MAX_DEPTH): number {
  if (Number.isInteger(depth) && depth >= 0 && depth <= limit) return depth;
  throw new InputError(`the depth is ${depth}; give a whole number from 0 to ${limit}`, "depth");
}
