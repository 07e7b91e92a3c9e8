export { diagnose, essBulk, essMean, essTail, mcseMean, rhat } from "./diagnostics/convergence";
export type { Diagnosis } from "./diagnostics/convergence";
export { pointwiseCriteria } from "./loo/pointwise";
export type { PointwiseCriteria } from "./loo/pointwise";
export { elpdDifference, totalCriteria } from "./loo/totals";
export type { Elpd, TotalCriteria } from "./loo/totals";
export type { Target } from "./target";
