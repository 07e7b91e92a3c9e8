import { checkDepth, InputError, totalWeight } from "@dsba/sba-core";

/** The deepest array a prior may have: about a million atoms. */
export const MAX_PRIOR_DEPTH = 20;

/** A fixed depth, or a range of depths with relative prior weights, equal by default. */
export type Depth =
  number | { readonly min: number; readonly max: number; readonly weights?: readonly number[] };

/** The prior probability of every depth from 0 to the greatest. */
export function depthProbabilities(depth: Depth): number[] {
  const { min, max, weights } =
    typeof depth === "object" ? depth : { min: depth, max: depth, weights: undefined };
  if (checkDepth(min, MAX_PRIOR_DEPTH) > checkDepth(max, MAX_PRIOR_DEPTH)) {
    throw new InputError(`the depth runs from ${min} to ${max}; give min ≤ max`, "depth");
  }
  const shares = weights ?? new Array<number>(max - min + 1).fill(1);
  const total = totalWeight(shares, max - min + 1);
  return [...new Array<number>(min).fill(0), ...shares.map((share) => share / total)];
}
