import { betaKernel, gammaKernel, normalKernel } from "@dsba/kernels";
import { beta, gamma, invGamma, lognormal, normal, studentT, uniform } from "@dsba/sba-core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { MixtureModel } from "../src";
import {
  type Example,
  dataOf,
  gradientError,
  intervals,
  kernels,
  modelOf,
  piles,
  place,
  posteriorAt,
  values,
  variants,
} from "./examples";

const TOLERANCE = 3e-4;

function expectExactGradient(model: MixtureModel, example: Example) {
  for (const seed of [1, 2, 3]) {
    const state = posteriorAt(model, dataOf(model.kernel, example), seed);
    expect(gradientError(state, { power: seed === 3 ? 0.4 : 1 })).toBeLessThan(TOLERANCE);
  }
}

describe.each(kernels)("the gradient with the $name kernel", (kernel) => {
  it.each(variants)("matches finite differences in the %s variant", (variant) => {
    expectExactGradient(modelOf(kernel, { variant }), { values });
  });

  it.each(variants)("matches them with censoring in the %s variant", (variant) => {
    expectExactGradient(modelOf(kernel, { variant }), { values, intervals });
    expectExactGradient(modelOf(kernel, { variant }), { intervals });
  });

  const means = {
    fixed: place(kernel, 0.1),
    random: normal(place(kernel, 0), 0.2),
    link: { link: studentT(5, 0, 0.3) },
    narrow: uniform(place(kernel, 0.05), place(kernel, 0.06)),
  };
  it.each(Object.entries(means))("matches them with a %s mean, with and without piles", (_, mean) => {
    expectExactGradient(modelOf(kernel, { mean }), { values });
    expectExactGradient(modelOf(kernel, { mean }), { values, piles });
    expectExactGradient(modelOf(kernel, { mean }), { values, piles, intervals });
  });

  const dispersions = {
    "a lognormal hyperprior": { precisionShape: 3, rate: lognormal(-0.5, 0.4) },
    "a gamma law": gamma(6, 3),
    "a bounded law": uniform(1, 4),
    "a bounded hyperprior": { precisionShape: 3, rate: uniform(0, 1) },
    "an inverse gamma law": invGamma(5, 6),
  };
  it.each(Object.entries(dispersions))("matches them with %s on the dispersions", (_, dispersion) => {
    expectExactGradient(modelOf(kernel, { dispersion }), { values });
  });

  it("matches them with bases that are not logistic", () => {
    const direct = { real: studentT(6, 0, 1), positive: gamma(3, 3), unit: beta(2, 3) }[kernel.support];
    for (const base of [direct, { link: normal(0.1, 0.8) }])
      expectExactGradient(modelOf(kernel, { base }), { values });
  });

  it("is the same from gradient() and logDensity(), whatever was evaluated before", () => {
    const data = dataOf(kernel, { values, piles, intervals });
    const { target, position, gradient } = posteriorAt(modelOf(kernel), data, 4);
    const other = new Float64Array(target.dimension);
    target.gradient(position, gradient, 0.7);
    target.logDensity(posteriorAt(modelOf(kernel), data, 5).position, other, 1);
    target.logDensity(position, other, 0.7);
    expect(other).toEqual(gradient);
  });
});

describe("the gradient", () => {
  it("matches finite differences in other units, a negative scale among them", () => {
    const example = { values, piles, intervals };
    const mirrored = { units: { origin: 5, scale: -3 }, mean: normal(2, 0.5) };
    expectExactGradient(modelOf(gammaKernel, { ...mirrored, base: normal(2, 2) }), example);
    expectExactGradient(modelOf(gammaKernel, { ...mirrored, base: { link: normal(1, 0.8) } }), example);
    const shifted = { units: { origin: 10, scale: 2 }, mean: normal(11, 0.3), base: normal(11, 2) };
    expectExactGradient(modelOf(betaKernel, shifted), example);
    expectExactGradient(modelOf(normalKernel, { ...shifted, dispersion: gamma(6, 3) }), example);
  });

  it("matches finite differences for any kernel, variant and depth", () => {
    const cases = fc.tuple(
      fc.constantFrom(...kernels),
      fc.constantFrom(...variants),
      fc.integer({ min: 1, max: 3 }),
      fc.nat(),
    );
    fc.assert(
      fc.property(cases, ([kernel, variant, depth, seed]) => {
        const data = dataOf(kernel, { values, intervals });
        expect(gradientError(posteriorAt(modelOf(kernel, { variant, depth }), data, seed))).toBeLessThan(
          TOLERANCE,
        );
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it("is caught by this check when the likelihood is 1% too strong", () => {
    const state = posteriorAt(modelOf(normalKernel), dataOf(normalKernel, { values }), 1);
    const exact = state.target.gradient.bind(state.target);
    state.target.gradient = (position, gradient, power) => exact(position, gradient, 1.01 * power);
    expect(gradientError(state)).toBeGreaterThan(5 * TOLERANCE);
  });
});
