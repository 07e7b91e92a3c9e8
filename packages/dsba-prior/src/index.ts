export { unconstrain } from "./coordinates";
export type { BaseLaws } from "./base-laws";
export { MAX_PRIOR_DEPTH } from "./depth-prior";
export type { Depth } from "./depth-prior";
export { dsbaPrior } from "./prior";
export type { DsbaPrior, PriorOptions } from "./prior";
