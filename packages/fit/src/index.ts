export { kernelOf, loadExtensions } from "./model/extensions";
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
