import { pathToFileURL } from "node:url";
import { type FitOptions, mixtureModel, prepare } from "@dsba/fit";
import { MixturePosterior, componentCount, startFromData } from "@dsba/location-scale";
import { createRandom } from "@dsba/random";
import { appPath } from "../harness/paths";
import type { Reading } from "../harness/readings";
import { timed } from "../harness/timing";

const CELLS = 256;
const ROUNDS = 5;

const contributed = {
  module: pathToFileURL(appPath("../../packages/fit/test/fixtures/lognormal-kernel.js")),
  export: "lognormalKernel",
};

/** The nanoseconds of one whole gradient, per cell and component: the best of a few rounds of so many `pairs`. */
async function pairCost(options: FitOptions, depth: number, pairs: number): Promise<number> {
  const random = createRandom(1);
  const values = Array.from({ length: CELLS }, () => random.beta(3, 5));
  const { problem, extensions } = await prepare(values, { ...options, merge: false });
  const model = mixtureModel(problem, depth, extensions);
  const posterior = new MixturePosterior(model, problem.data);
  const [position, gradient] = [0, 1].map(() => new Float64Array(posterior.dimension));
  startFromData(posterior.mixture, problem.data.cells, random, position);
  const perGradient = CELLS * componentCount(model);
  const calls = Math.ceil(pairs / perGradient);
  const call = () => {
    for (let i = 0; i < calls; i++) posterior.gradient(position, gradient, 1);
  };
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) best = Math.min(best, (await timed(call)).cpu);
  if (!gradient.every(Number.isFinite)) throw new Error("the gradient that was timed is not finite");
  return (1e9 * best) / (calls * perGradient);
}

export async function gradientReadings(quick: boolean): Promise<Reading[]> {
  const cost = (options: FitOptions, depth = 4) =>
    pairCost({ kernel: "normal", ...options }, depth, quick ? 1e7 : 1e8);
  const [normal, gamma] = [await cost({}), await cost({ kernel: "gamma" })];
  const ratio = (what: string, value: number, atMost: number) => ({ what, value, unit: "×", atMost });
  return [
    {
      what: `A gradient per cell and component: normal kernel, ${CELLS} cells, depth 4`,
      value: normal,
      unit: " ns",
    },
    ratio("The gamma kernel against that", gamma / normal, 2),
    ratio("The beta kernel against that", (await cost({ kernel: "beta" })) / normal, 2),
    ratio("The general variant against that", (await cost({ variant: "general" })) / normal, 1.5),
    ratio("Depth 6 against that", (await cost({}, 6)) / normal, 1.25),
    ratio("Depth 8 against that", (await cost({}, 8)) / normal, 1.25),
    ratio(
      "A contributed lognormal kernel against gamma",
      (await cost({ kernel: contributed })) / gamma,
      1.25,
    ),
  ];
}
