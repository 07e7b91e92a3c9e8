export { cellLikelihood } from "./cells";
export { exp, log, logGamma } from "./elementwise";
export { logMixture } from "./log-mixture";
export { segmentGradient, segmentMasses } from "./segments";
export { arrayGradient, arrayLogPrior, logisticNodes, splitArray } from "./array";
export { groupLikelihood } from "./groups";
export { intervalLikelihood } from "./intervals";
export { mapBackward, mapForward } from "./linear-map";
export { residualLikelihood } from "./residuals";
