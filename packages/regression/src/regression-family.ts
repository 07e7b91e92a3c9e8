import type { ModelFamily } from "@dsba/fit";
import type { RegressionProblem } from "./model/problem";
import { buildRegressionModel } from "./sampling/chain-model";

/** The worker's path holds from `dist` and, for tests, from this folder. */
export const regressionFamily: ModelFamily<RegressionProblem> = {
  build: buildRegressionModel,
  worker: {
    base: import.meta.url,
    path: "../dist/regression-worker.js",
    inBrowser: () => new Worker(new URL("../dist/regression-worker.js", import.meta.url), { type: "module" }),
  },
};
