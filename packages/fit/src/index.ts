export { loadExtensions } from "./model/extensions";
export type {
  ExtensionReference,
  ExtensionReferences,
  Extensions,
  LoadedExtensions,
} from "./model/extensions";
export { limits } from "./model/limits";
export { mixtureModel } from "./model/mixture-model";
export type { LawOption, ModelOptions } from "./model/options";
export type { ResolvedModel } from "./model/resolved-model";
export { lawSchema, modelEntries, parseEntries, parseModel } from "./model/schema";
export type { ModelFile } from "./model/schema";
export type { DataDescription } from "./observations/description";
export { heldOutData } from "./observations/held-out";
export type { Observation, ObservationColumns, Observations } from "./observations/observations";
export { prepare, priorProblem } from "./prepare";
export type { Prepared, PrepareOptions } from "./prepare";
export { decodeFit, encodeFit } from "./file/container";
export type { FitFile } from "./file/container";
export { wrongKind } from "./file/damaged";
export { GROUPS_KIND, groupsRecord, loadGroups, restoreGroups } from "./file/groups";
export type { GroupFits, StoredGroup } from "./file/groups";
export { loadFit, restoreFit } from "./file/load";
export type { LoadOptions } from "./file/load";
export type { Points } from "./posterior/arguments";
export { compare } from "./posterior/compare";
export type { Comparable, Comparison, PointwiseLoo } from "./posterior/compare";
export { MixtureDistribution } from "./posterior/distribution";
export type { Draw, PointMass } from "./posterior/draw";
export { acrossDraws, thin } from "./posterior/draw-selection";
export type { DrawsTable, DrawsTableOptions } from "./posterior/draws-table";
export { levelOf, summarise } from "./posterior/estimate";
export type { CurvePoint, Estimate, EstimateOptions } from "./posterior/estimate";
export { paretoNotes } from "./posterior/loo";
export type { Loo } from "./posterior/loo";
export type { Mixtures } from "./posterior/mixtures";
export type { ModeCount } from "./posterior/modes";
export { DENSITY_KIND, Posterior } from "./posterior/posterior";
export type { Score } from "./posterior/posterior";
export { priorDistribution } from "./posterior/prior";
export type { PriorOptions } from "./posterior/prior";
export { diagnosticsOf } from "./posterior/summary";
export type { Diagnostics, Summary } from "./posterior/summary";
export type { Evidence, FitRecord, Problem } from "./record";
export { fit } from "./fit";
export type { FitOptions } from "./fit";
export { fitGroups, resumeGroups } from "./groups";
export type { GroupOptions } from "./groups";
export { resume } from "./resume";
export type { ResumeOptions } from "./resume";
export { checkpointKind, continuedRun, reopenedRun, withCheckpoints } from "./sampling/checkpoint";
export { Crew, serveChains } from "./sampling/crew";
export type { ModelFamily } from "./sampling/crew";
export { runChains } from "./sampling/engine";
export { newRun } from "./sampling/run-state";
export type { RunState } from "./sampling/run-state";
export type { Strategy } from "./sampling/strategy";
export { mixtureColumns, mixtureDraws } from "./sampling/mixture-table";
export type { Monitored, Progress, Run, SamplingOptions } from "./sampling/run";
export type { ChainModel, ModelBuilder, Visit } from "./sampling/segment";
export { checkSize, splitSampling } from "./sampling/settings";
export type { Controls, Settings } from "./sampling/settings";
export type { Table } from "./sampling/table";
export { checkLengths, checkShape, runShape } from "./file/record-shape";
export { defaultPriors } from "./model/default-priors";
export { splitOptions } from "./model/options";
export { checkLaws, withDefaults } from "./model/priors";
export { componentsAt, resolveStructure } from "./model/structure";
export { unknownName } from "./model/suggestion";
export { exactGroup } from "./observations/group";
export { Fingerprint } from "./observations/hash";
export { resolveRounding } from "./observations/rounding";
export { drawsTable } from "./posterior/draws-table";
export { recheckInfluential } from "./posterior/influential";
export { criteriaOf } from "./posterior/pointwise";
export { sampleContinuous } from "./posterior/predictive";
export { checkSeed } from "./posterior/arguments";
export { joinTables } from "./sampling/table";
export { checkReach } from "./model/reach";
export {
  countText,
  decimalText,
  estimateTexts,
  integerText,
  percentText,
  sharedNotes,
  significantText,
  stepText,
  withSeparators,
} from "./wording";
