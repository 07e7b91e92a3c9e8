import { type Kernel, betaKernel, gammaKernel, normalKernel } from "@dsba/kernels";
import { createRandom } from "@dsba/random";
import { gamma, lognormal, normal } from "@dsba/sba-core";
import { describe, expect, it } from "vitest";
import { type Example, dataOf, gradientError, intervals, kernels, modelOf, posteriorAt } from "./examples";
import { naiveLogLikelihood } from "./naive-likelihood";

/** A law on φ that holds τ near `precision`. */
const near = ({ precisionPower }: Kernel, precision: number) =>
  lognormal(precisionPower * Math.log(precision), 0.1);

function check(kernel: Kernel, precision: number, example: Example, tolerance: number) {
  const data = dataOf(kernel, example);
  for (const seed of [1, 2, 3]) {
    const state = posteriorAt(modelOf(kernel, { dispersion: near(kernel, precision) }), data, seed);
    state.target.logDensity(state.position, state.gradient, 1);
    expect(state.target.logLikelihood / naiveLogLikelihood(state.target.mixture, data)).toBeCloseTo(1, 8);
    expect(gradientError(state, { step: 1e-4 })).toBeLessThan(tolerance);
  }
}

/** The lognormal law with mean θ and log-variance φ. t₁ = log y and t₂ = log² y. */
const lognormalKernel: Kernel = {
  name: "lognormal",
  support: "positive",
  precisionPower: -1,
  dispersionUnit: 0,
  statistics: (y) => [Math.log(y), Math.log(y) ** 2],
  law: (mean, variance) => lognormal(Math.log(mean) - variance / 2, Math.sqrt(variance)),
  coefficients(parts) {
    const centre = (l: number) => Math.log(parts.mean[l]) - 0.5 / parts.precision[l];
    return {
      forward: () =>
        parts.precision.forEach((tau, l) => {
          parts.a[l] = 0.5 * (Math.log(tau / (2 * Math.PI)) - tau * centre(l) ** 2);
          parts.b[l] = tau * centre(l) - 1;
          parts.c[l] = -tau / 2;
        }),
      backward: () =>
        parts.precision.forEach((tau, l) => {
          const residual = parts.gradientB[l] - centre(l) * parts.gradientA[l];
          const squares = parts.gradientC[l] - centre(l) * (parts.gradientB[l] + residual);
          parts.gradientMean[l] = (tau * residual) / parts.mean[l];
          parts.gradientLogPrecision[l] = (parts.gradientA[l] - tau * squares + residual) / 2;
        }),
    };
  },
};

const histogram = (step: number, count: number): Example => ({
  intervals: Array.from({ length: Math.round(6 / step) }, (_, i) => {
    const middle = -3 + i * step;
    return [middle - step / 2, middle + step / 2, count * step * Math.exp(normal(0, 1).logDensity(middle))];
  }),
});

describe("the censored term", () => {
  it("serves a contributed kernel", () => check(lognormalKernel, 3, { intervals }, 3e-4));

  it.each([gammaKernel, betaKernel])("handles $name shapes far below 1", (kernel) => {
    check(kernel, 0.2, { intervals }, 3e-4);
  });

  it.each(kernels)("handles a million rounded values with the $name kernel", (kernel) => {
    for (const step of [0.05, 0.6]) check(kernel, 3, histogram(step, 1e6), 1e-4);
  });

  it.each(kernels)("feels no force from $name components far narrower than their interval", (kernel) => {
    check(
      kernel,
      1e7,
      {
        intervals: [
          [-Infinity, 0.013, 50],
          [0.013, Infinity, 70],
        ],
      },
      1e-4,
    );
  });

  it("counts mass far beyond the last cut", () => {
    check(normalKernel, 1e-3, { intervals }, 3e-4);
    check(
      gammaKernel,
      2,
      {
        intervals: [
          [-Infinity, -6, 1],
          [-5, Infinity, 90],
        ],
      },
      3e-4,
    );
  });

  it.each(kernels)("stays accurate in both tails of the $name kernel, past underflow", (kernel) => {
    check(
      kernel,
      8,
      {
        intervals: [
          [-Infinity, -3, 1],
          [2.8, Infinity, 1],
        ],
      },
      0.02,
    );
    check(
      kernel,
      3000,
      {
        intervals: [
          [-Infinity, -6, 1],
          [5, 5.5, 1],
          [6, Infinity, 1],
        ],
      },
      0.02,
    );
  });

  it.each(kernels)("measures an interval of width 1e-11 with the $name kernel", (kernel) => {
    check(kernel, 3, { intervals: [[0.3, 0.3 + 1e-11, 1]] }, 3e-4);
  });

  it("counts a pile on an interval's upper end in the data's units, and not one on its lower end", () => {
    const data = dataOf(gammaKernel, {
      intervals: [[0, 1, 1]],
      piles: [
        [0, 0],
        [1, 0],
      ],
    });
    for (const [scale, counted] of [
      [1, 1],
      [-1, 0],
    ]) {
      const model = modelOf(gammaKernel, { units: { origin: 0, scale }, dispersion: gamma(6, 2) });
      const { target, position, gradient } = posteriorAt(model, data, 1);
      target.logDensity(position, gradient, 1);
      const away = { ...data, piles: { ...data.piles, position: Float64Array.of(9, 9) } };
      const continuous = Math.exp(naiveLogLikelihood(target.mixture, away));
      expect(Math.exp(target.logLikelihood)).toBeCloseTo(
        continuous + target.mixture.root.weight[counted],
        12,
      );
    }
  });

  it("refuses a position whose dispersion has overflowed, without throwing", () => {
    const { target, position, gradient } = posteriorAt(
      modelOf(gammaKernel),
      dataOf(gammaKernel, { intervals }),
      1,
    );
    expect(
      target.logDensity(position.with(target.mixture.array.dimension, -800), gradient, 1),
    ).not.toBeGreaterThan(-Infinity);
  });
});

describe("binning 4,000 distinct intervals", () => {
  const random = createRandom(1);
  const rows = (row: (x: number) => [number, number]): Example["intervals"] =>
    Array.from({ length: 4000 }, () => [...row(0.7 * random.normal()), 1]);
  const examples: Record<string, Example> = {
    "open at one end": { intervals: rows((x) => (random.uniform() < 0.7 ? [x, Infinity] : [-Infinity, x])) },
    "of any width": { intervals: rows((x) => [x, x + random.uniform() ** 3]) },
    "around a pile": { intervals: rows((x) => [x, x + random.uniform() ** 3]), piles: [[0.1, 500]] },
  };
  it.each(Object.entries(examples))("%s errs by under 2e-4 an observation", (_, example) => {
    for (const kernel of [normalKernel, gammaKernel]) {
      const data = dataOf(kernel, example);
      const state = posteriorAt(modelOf(kernel, { dispersion: near(kernel, 2) }), data, 1);
      state.target.logDensity(state.position, state.gradient, 1);
      const error = state.target.logLikelihood - naiveLogLikelihood(state.target.mixture, data);
      expect(Math.abs(error)).toBeGreaterThan(1e-6);
      expect(Math.abs(error) / 4000).toBeLessThan(2e-4);
      expect(gradientError(state)).toBeLessThan(3e-4);
    }
  });
});
