import { builtInKernels } from "@dsba/kernels";
import { allocateDraws, type Units } from "@dsba/location-scale";
import {
  MixtureDistribution,
  Posterior,
  prepare,
  type FitRecord,
  type Mixtures,
  type Observations,
  type PrepareOptions,
} from "../src/index";

export type KernelName = keyof typeof builtInKernels;

/** One draw, in standard units. */
export interface Sketch {
  readonly components: readonly (readonly [weight: number, atom: number, dispersion: number])[];
  readonly pileWeights?: readonly number[];
}

export function mixturesFrom(
  kernel: KernelName,
  sketches: readonly Sketch[],
  units: Units = { origin: 0, scale: 1 },
  piles: readonly number[] = [],
): Mixtures {
  const width = sketches[0].components.length;
  const draws = allocateDraws(sketches.length, width, piles.length);
  sketches.forEach(({ components, pileWeights = [] }, index) => {
    const share = pileWeights.reduce((rest, weight) => rest - weight, 1);
    components.forEach(([weight, atom, dispersion], l) => {
      draws.weight[index * width + l] = weight;
      draws.atom[index * width + l] = atom;
      draws.dispersion[index * width + l] = dispersion;
      draws.mean[index] += share * weight * atom;
    });
    pileWeights.forEach((weight, j) => {
      draws.pileWeight[index * piles.length + j] = weight;
      draws.mean[index] += (weight * (piles[j] - units.origin)) / units.scale;
    });
    draws.depth[index] = 1;
  });
  return { kernel: builtInKernels[kernel], units, draws, piles };
}

export function distributionFrom(...parts: Parameters<typeof mixturesFrom>): MixtureDistribution {
  return new MixtureDistribution(mixturesFrom(...parts));
}

/** A two-chain fit of real observations whose draws are given, in the data's units, and not sampled. */
export async function posteriorFrom(
  observations: Observations,
  options: PrepareOptions & { kernel: KernelName },
  sketches: readonly Sketch[],
): Promise<Posterior> {
  const { problem } = await prepare(observations, options);
  const { origin, scale } = problem.units;
  const kernel = builtInKernels[options.kernel];
  const standard = sketches.map(({ components, pileWeights }) => ({
    pileWeights,
    components: components.map(
      ([weight, atom, phi]) =>
        [weight, (atom - origin) / scale, phi / Math.abs(scale) ** kernel.dispersionUnit] as const,
    ),
  }));
  const { draws } = mixturesFrom(options.kernel, standard, problem.units, problem.model.piles);
  const values = draws.mean.map((_, index) => -index);
  const record: FitRecord = {
    ...problem,
    draws,
    merging: { cells: problem.data.cells.count.length, error: 0 },
    run: {
      seed: 7,
      chains: 2,
      warmup: 100,
      draws: draws.length / 2,
      converged: true,
      monitored: [
        { name: "logLikelihood", values, rhat: 1.004, essBulk: 900, essTail: 500, mcse: 0.1 },
        { name: "density[1]", values, rhat: 1.001, essBulk: 700, essTail: 800, mcse: 0.01 },
      ],
      transitions: draws.length,
      divergences: 1,
      gradients: 1000,
      notes: ["a note on the run"],
    },
  };
  return new Posterior(record, kernel);
}
