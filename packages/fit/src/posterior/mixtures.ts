import type { Kernel } from "@dsba/kernels";
import type { MixtureDraws, Units } from "@dsba/location-scale";
import type { Problem } from "../record";

/** Draws of a mixture, with what it takes to read them in the data's units. */
export interface Mixtures {
  readonly kernel: Kernel;
  readonly units: Units;
  readonly draws: MixtureDraws;
  /** The point masses' values in the data's units, in the order of `draws.pileWeight`. */
  readonly piles: readonly number[];
  /** The mean of every draw, if it was prescribed. It is reported as given, free of rounding error. */
  readonly fixedMean?: number;
}

export function mixturesOf(
  { model, units }: Pick<Problem, "model" | "units">,
  kernel: Kernel,
  draws: MixtureDraws,
): Mixtures {
  const fixedMean = typeof model.mean === "number" ? model.mean : undefined;
  return { kernel, units, draws, piles: model.piles, fixedMean };
}

export function fromStandard({ origin, scale }: Units, x: number): number {
  return origin + scale * x;
}

/** One draw's mean, point masses included. */
export function meanOf({ fixedMean, units, draws }: Mixtures, index: number): number {
  return fixedMean ?? fromStandard(units, draws.mean[index]);
}

/** 1 − Σπ: the probability that one draw leaves to its density. */
export function continuousShare({ piles: { length }, draws }: Mixtures, index: number): number {
  let share = 1;
  for (let j = 0; j < length; j++) share -= draws.pileWeight[index * length + j];
  return Math.max(0, share);
}

/** The probability that one draw's point masses give to (lower, upper], in the data's units. */
export function pileMass({ piles, draws }: Mixtures, index: number, lower: number, upper: number): number {
  let mass = 0;
  for (let j = 0; j < piles.length; j++) {
    if (piles[j] > lower && piles[j] <= upper) mass += draws.pileWeight[index * piles.length + j];
  }
  return mass;
}

/** One draw's components in the data's units, atoms ascending. The weights sum to 1 with the point masses'. */
export function componentsOf(mixtures: Mixtures, index: number) {
  const { kernel, units, draws } = mixtures;
  const count = draws.components;
  const share = continuousShare(mixtures, index);
  const dispersionScale = Math.abs(units.scale) ** kernel.dispersionUnit;
  const [atoms, weights, dispersions]: number[][] = [[], [], []];
  for (let l = 0; l < count; l++) {
    const at = index * count + (units.scale > 0 ? l : count - 1 - l);
    atoms.push(fromStandard(units, draws.atom[at]));
    weights.push(share * draws.weight[at]);
    dispersions.push(dispersionScale * draws.dispersion[at]);
  }
  return { atoms, weights, dispersions };
}
