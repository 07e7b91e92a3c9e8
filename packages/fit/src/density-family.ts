import { type DensityJob, buildDensityModel } from "./density/job";
import type { ModelFamily } from "./sampling/crew";

/** The worker's path holds from `dist` and, for tests, from this folder. */
export const densityFamily: ModelFamily<DensityJob> = {
  build: buildDensityModel,
  worker: {
    base: import.meta.url,
    path: "../dist/worker.js",
    inBrowser: () => new Worker(new URL("../dist/worker.js", import.meta.url), { type: "module" }),
  },
};
