export { createRandom, freshSeed, restoreRandom } from "./random";
export type { Random, RandomState } from "./random";
