import { type Kernel, betaKernel, gammaKernel, normalKernel } from "@dsba/kernels";
import { createRandom } from "@dsba/random";
import { gamma, logistic, normal } from "@dsba/sba-core";
import { type Cells, type MixtureData, type MixtureModel, MixturePosterior, drawFromPrior } from "../src";

export const kernels = [normalKernel, gammaKernel, betaKernel];
export const variants = ["location", "parsimonious", "general"] as const;

/** Carries a number on the real line into the kernel's support. */
export const place = ({ support }: Kernel, eta: number): number =>
  !Number.isFinite(eta) || support === "real"
    ? eta
    : support === "positive"
      ? Math.exp(eta)
      : 1 / (1 + Math.exp(-eta));

export const modelOf = (kernel: Kernel, changes: Partial<MixtureModel> = {}): MixtureModel => ({
  kernel,
  units: { origin: 0, scale: 1 },
  variant: "parsimonious",
  depth: 2,
  mean: { link: normal(0, 0.4) },
  base: { link: logistic(0, 0.5) },
  dispersion: { precisionShape: 3, rate: gamma(8, 12) },
  dispersionAtoms: 3,
  concentration: 1.5,
  ...changes,
});

export function cellsAt(kernel: Kernel, values: ArrayLike<number>, count: (i: number) => number): Cells {
  const position = Float64Array.from(values).sort();
  return {
    position,
    count: position.map((_, i) => count(i)),
    t1: position.map((x) => kernel.statistics(x)[0]),
    t2: position.map((x) => kernel.statistics(x)[1]),
  };
}

/** Positions on the link scale. */
export interface Example {
  readonly values?: readonly number[];
  readonly intervals?: readonly (readonly [lower: number, upper: number, count: number])[];
  readonly piles?: readonly (readonly [position: number, count: number])[];
}

export function dataOf(kernel: Kernel, { values = [], intervals = [], piles = [] }: Example): MixtureData {
  return {
    cells: cellsAt(
      kernel,
      values.map((eta) => place(kernel, eta)),
      (i) => 1 + (i % 3) / 2,
    ),
    censored: {
      lower: Float64Array.from(intervals, ([lower]) => place(kernel, lower)),
      upper: Float64Array.from(intervals, ([, upper]) => place(kernel, upper)),
      count: Float64Array.from(intervals, ([, , count]) => count),
    },
    piles: {
      position: Float64Array.from(piles, ([eta]) => place(kernel, eta)),
      count: Float64Array.from(piles, ([, count]) => count),
    },
  };
}

export const values = Array.from({ length: 21 }, (_, i) => 1.3 * Math.sin(i * i));
export const intervals: Example["intervals"] = [
  [-Infinity, -0.8, 2],
  [-1, 0.2, 1],
  [-0.3, -0.29, 1.5],
  [0.2, 1.1, 3],
  [0.5, Infinity, 2],
  [1.4, Infinity, 1],
];
export const piles: Example["piles"] = [
  [-0.5, 4],
  [0.2, 3],
];

/** A posterior, and a draw from its prior. */
export function posteriorAt(model: MixtureModel, data: MixtureData, seed: number) {
  const target = new MixturePosterior(model, data);
  const position = new Float64Array(target.dimension);
  drawFromPrior(target.mixture, createRandom(seed), position);
  return { target, position, gradient: new Float64Array(target.dimension) };
}

/**
 * The largest gap between the gradient and a five-point difference, over 1 + the gradient's norm. The default step is wide
 * because the loop over cells is in single precision.
 */
export function gradientError(
  { target, position, gradient }: ReturnType<typeof posteriorAt>,
  { power = 1, step = 0.01 } = {},
): number {
  const scratch = new Float64Array(position.length);
  const moved = (i: number, by: number) =>
    target.logDensity(position.with(i, position[i] + by), scratch, power);
  target.gradient(position, gradient, power);
  const gaps = gradient.map((slope, i) => {
    const difference = 8 * (moved(i, step) - moved(i, -step)) - (moved(i, 2 * step) - moved(i, -2 * step));
    return Math.abs(slope - difference / (12 * step));
  });
  return Math.max(...gaps) / (1 + Math.hypot(...gradient));
}
