export { BYTES_PER_COMPONENT } from "./components";
export { allocateDraws, drawLogDensity, joinDraws, pointStatistics, storeDraw } from "./draws";
export type { DrawRange } from "./draws";
export { Mixture, componentCount } from "./mixture";
export { MixturePosterior } from "./mixture-posterior";
export type {
  Cells,
  Censored,
  DispersionLaw,
  LocationLaw,
  MixtureData,
  MixtureDraws,
  MixtureModel,
  Piles,
  Units,
  Variant,
} from "./model";
export { StandardLaw } from "./standard-law";
export { MergingError, everyCell, initialCuts, mergeCells } from "./merging";
export type { Cuts } from "./merging";
export { drawFromPrior, priorDraws, startFromData } from "./start";
export type { Sketch } from "./start";
export { DepthBridge } from "./depth-bridge";
export { guidePoints } from "./guide";
