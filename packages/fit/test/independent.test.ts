import { mcseMean } from "@dsba/mcmc";
import { describe, expect, it } from "vitest";
import { type FitOptions, type Observation, fit } from "../src";
import {
  type Estimate,
  type NaiveMixture,
  type NaiveModel,
  betaDensity,
  gammaDensity,
  gammaVariate,
  importanceSample,
  logisticOn,
  normalDensity,
  simpson,
  uniformOn,
} from "./importance-sampling";

interface Case {
  readonly data: Observation[];
  readonly options: FitOptions;
  readonly naive: NaiveModel;
  readonly likelihood: (mixture: NaiveMixture) => number;
  /** Where the density is compared. */
  readonly at: number[];
}

const product = (factors: number[]) => factors.reduce((total, factor) => total * factor, 1);
const exact = (values: number[], { density }: NaiveMixture) => product(values.map(density));

const real = {
  kernel: "normal",
  depth: 2,
  base: "logistic(0, 1)",
  dispersion: "inv_gamma(4, 1)",
  resolution: 0,
  piles: [],
};
const naiveReal: NaiveModel = {
  kernel: normalDensity,
  base: logisticOn(0, 1),
  mean: () => 0.3,
  dispersions: (uniform) => () => 1 / gammaVariate(4, uniform),
};
const rounded = [-2, 0, 0, 0, 2];
const overStep = (f: (y: number) => number, y: number) => simpson(f, y - 1, y + 1, 12);

/** Three values of exactly 2, and one between 1 and 3 that may be another. */
const piled = (mean: number | string, naiveMean: NaiveModel["mean"]): Case => ({
  data: [2, 2, 2, -0.7, 0.1, [1, 3]],
  options: { ...real, mean, piles: [2] },
  naive: { ...naiveReal, mean: naiveMean, pile: 2 },
  likelihood: (mixture) => {
    const { pile, density } = mixture;
    return pile ** 3 * exact([-0.7, 0.1], mixture) * (pile + simpson(density, 1, 3, 12));
  },
  at: [-1, 0, 1.5],
});

const cases: Record<string, Case> = {
  "rounded values, spread": {
    data: rounded,
    options: { ...real, mean: 0.3, resolution: 2, rounding: "spread" },
    naive: naiveReal,
    // Each component's log density is averaged over the rounding interval, which for a normal costs δ²/24φ.
    likelihood: ({ components }) =>
      product(
        rounded.map((y) =>
          components.reduce(
            (sum, { weight, atom, dispersion }) =>
              sum + weight * normalDensity(atom, dispersion)(y) * Math.exp(-4 / (24 * dispersion)),
            0,
          ),
        ),
      ),
    at: [-2, 0, 1],
  },
  "rounded values, censored": {
    data: rounded,
    options: { ...real, mean: 0.3, resolution: 2, rounding: "censored" },
    naive: naiveReal,
    likelihood: ({ density }) => overStep(density, -2) * overStep(density, 0) ** 3 * overStep(density, 2),
    at: [-2, 0, 1],
  },
  "a pile and a fixed mean": piled(0.8, () => 0.8),
  "a pile and a free mean": piled("logistic(0.5, 0.4)", (uniform) =>
    logisticOn(0.5, 0.4)(-Infinity, Infinity, uniform()),
  ),
  "the dispersion hyperprior": {
    data: [-1.1, -0.9, 0.4, 1.6],
    options: { ...real, mean: 0.3, dispersion: { precisionShape: 2, rate: "gamma(3, 4)" } },
    naive: {
      ...naiveReal,
      dispersions(uniform) {
        const rate = gammaVariate(3, uniform) / 4;
        return () => rate / gammaVariate(2, uniform);
      },
    },
    likelihood: (mixture) => exact([-1.1, -0.9, 0.4, 1.6], mixture),
    at: [-1, 0, 1.5],
  },
  "gamma censoring": {
    data: [0.9, [null, 0.5], [1, 2], [2.5, null], [2.5, null]],
    options: {
      ...real,
      kernel: "gamma",
      mean: "uniform(1, 3)",
      base: "uniform(0.3, 6)",
      dispersion: "gamma(4, 2)",
    },
    naive: {
      kernel: gammaDensity,
      base: uniformOn(0.3, 6),
      mean: (uniform) => 1 + 2 * uniform(),
      dispersions: (uniform) => () => gammaVariate(4, uniform) / 2,
    },
    likelihood({ density }) {
      const first = fromZero(density, 0.5);
      const middle = simpson(density, 1, 2, 4);
      const beyond = 1 - first - simpson(density, 0.5, 1, 4) - middle - simpson(density, 2, 2.5, 2);
      return density(0.9) * first * middle * beyond ** 2;
    },
    at: [0.3, 1.5, 4],
  },
  "beta censoring": {
    data: [0.35, [null, 0.2], [null, 0.2], [0.4, 0.6], [0.8, null]],
    options: { ...real, kernel: "beta", mean: 0.45, base: "uniform(0.15, 0.85)", dispersion: "gamma(8, 1)" },
    naive: {
      kernel: betaDensity,
      base: uniformOn(0.15, 0.85),
      mean: () => 0.45,
      dispersions: (uniform) => () => gammaVariate(8, uniform),
    },
    likelihood: ({ density }) =>
      density(0.35) *
      fromZero(density, 0.2) ** 2 *
      simpson(density, 0.4, 0.6, 4) *
      fromZero((y) => density(1 - y), 0.2),
    at: [0.1, 0.5, 0.9],
  },
};

/** ∫ f from 0 to `end`, with y = end·s⁵ to remove a pole at 0. */
function fromZero(f: (y: number) => number, end: number): number {
  return simpson((s) => (s === 0 ? 0 : 5 * end * s ** 4 * f(end * s ** 5)), 0, 1, 24);
}

/** The density at each point, then the mean and the pile's probability where they are random. */
async function sampled({ data, options, at, naive }: Case): Promise<Estimate[]> {
  const posterior = await fit(data, { ...options, seed: 1, threads: 1, warmup: 300, draws: 1000 });
  const draws = Array.from({ length: posterior.length }, (_, index) => posterior.draw(index));
  const columns = at.map((y) => draws.map((draw) => draw.density(y)));
  if (typeof options.mean !== "number") columns.push(draws.map(({ mean }) => mean));
  if (naive.pile !== undefined) columns.push(draws.map(({ piles }) => piles[0].probability));
  return columns.map((values) => ({
    mean: values.reduce((sum, value) => sum + value) / values.length,
    se: mcseMean(Float64Array.from(values), 4),
  }));
}

const weighted = ({ naive, likelihood, at, options }: Case): Estimate[] =>
  importanceSample(naive, 20_000, likelihood, ({ density, mean, pile }) => [
    ...at.map(density),
    ...(typeof options.mean !== "number" ? [mean] : []),
    ...(naive.pile !== undefined ? [pile] : []),
  ]);

const largestZ = (first: Estimate[], second: Estimate[]) =>
  Math.max(...first.map(({ mean, se }, i) => Math.abs(mean - second[i].mean) / Math.hypot(se, second[i].se)));

describe("fit() against importance sampling from the prior", () => {
  it.each(Object.entries(cases))(
    "agrees within four standard errors on %s",
    async (_, example) => {
      const [ours, theirs] = [await sampled(example), weighted(example)];
      for (const { mean, se } of [...ours, ...theirs]) expect(se / mean).toBeLessThan(0.03);
      expect(largestZ(ours, theirs)).toBeLessThan(4);
    },
    60_000,
  );

  it("disagrees when spread values are taken for censored ones", async () => {
    const ours = await sampled(cases["rounded values, spread"]);
    expect(largestZ(ours, weighted(cases["rounded values, censored"]))).toBeGreaterThan(4);
  }, 60_000);
});
