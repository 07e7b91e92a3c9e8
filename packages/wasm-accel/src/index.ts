export { CELLS_PER_BLOCK, cellLikelihood, cellLikelihoodBytes } from "./cell-likelihood";
export type { CellCounts, ExponentGradients } from "./cell-likelihood";
export { logMixture } from "./log-mixture";
export type { Exponents, Statistics } from "./log-mixture";
export { Workspace } from "./workspace";
export type { Loops } from "./workspace";
export { segmentMasses, segmentMassesBytes } from "./segment-masses";
export type { Panel, SegmentGrid, SegmentMasses } from "./segment-masses";
export { ArrayPass } from "./array-pass";
