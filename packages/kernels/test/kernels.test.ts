import { createRandom } from "@dsba/random";
import { InputError } from "@dsba/sba-core";
import digamma from "@stdlib/math-base-special-digamma";
import gammaln from "@stdlib/math-base-special-gammaln";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { builtInKernels, checkKernel, links, normalKernel, sampleKernel } from "../src";
import type { Kernel, VectorMath } from "../src";

const plainMath: VectorMath = {
  allocate: (length) => new Float64Array(length),
  exp: (x, result) => () => result.set(x.map(Math.exp)),
  log: (x, result) => () => result.set(x.map(Math.log)),
  logGamma: (x, result, slope) => () => {
    result.set(x.map(gammaln));
    slope.set(x.map(digamma));
  },
};

/** A component, with one value y to which it gives `responsibility`. Its mean and y are on the link scale. */
const point = fc.record({
  mean: fc.double({ min: -3, max: 3, noNaN: true }),
  logPrecision: fc.double({ min: -3, max: 6, noNaN: true }),
  y: fc.double({ min: -3, max: 3, noNaN: true }),
  responsibility: fc.double({ min: 0.1, max: 50, noNaN: true }),
});
const mixtures = fc.array(point, { minLength: 1, maxLength: 5 });
type Point = typeof point extends fc.Arbitrary<infer Value> ? Value : never;

function bind(kernel: Kernel, points: readonly Point[]) {
  const { inverse } = links[kernel.support];
  const column = (value: (point: Point) => number = () => NaN) => Float64Array.from(points, value);
  const components = {
    mean: column(),
    precision: column(),
    logPrecision: column(),
    a: column(),
    b: column(),
    c: column(),
    gradientA: column(({ responsibility }) => responsibility),
    gradientB: column(({ responsibility, y }) => responsibility * kernel.statistics(inverse(y))[0]),
    gradientC: column(({ responsibility, y }) => responsibility * kernel.statistics(inverse(y))[1]),
    gradientMean: column(),
    gradientLogPrecision: column(),
  };
  const loops = kernel.coefficients(components, plainMath);

  /** Each component's log k at its own y, after a shift of its mean on the link scale and of its log τ. */
  function logDensities(meanShift = 0, precisionShift = 0): Float64Array {
    components.mean.set(column(({ mean }) => inverse(mean + meanShift)));
    components.logPrecision.set(column(({ logPrecision }) => logPrecision + precisionShift));
    components.precision.set(components.logPrecision.map(Math.exp));
    loops.forward();
    return components.a.map((a, l) => {
      const [first, second] = kernel.statistics(inverse(points[l].y));
      return a + components.b[l] * first + components.c[l] * second;
    });
  }
  return { components, loops, logDensities };
}

function expectClose(actual: number, expected: number, tolerance: number): void {
  expect(Math.abs(actual - expected)).toBeLessThan(tolerance * (1 + Math.abs(expected)));
}

const variances: Record<string, (mean: number, dispersion: number) => number> = {
  normal: (_, variance) => variance,
  gamma: (mean, shape) => mean ** 2 / shape,
  beta: (mean, phi) => (mean * (1 - mean)) / (phi + 1),
};

describe.each(Object.entries(builtInKernels))("the %s kernel", (name, kernel) => {
  const { inverse, slope } = links[kernel.support];

  test("has a + b·t₁ + c·t₂ equal to its law's log density", () => {
    fc.assert(
      fc.property(mixtures, (points) => {
        const actual = bind(kernel, points).logDensities();
        points.forEach(({ mean, logPrecision, y }, l) => {
          const law = kernel.law(inverse(mean), Math.exp(kernel.precisionPower * logPrecision));
          expectClose(actual[l], law.logDensity(inverse(y)), 1e-10);
        });
      }),
      { seed: 1 },
    );
  });

  test("has gradients that match finite differences, whatever the caller does to a", () => {
    const step = 1e-5;
    fc.assert(
      fc.property(mixtures, (points) => {
        const { components, loops, logDensities } = bind(kernel, points);
        const [right, left] = [logDensities(step), logDensities(-step)];
        const [above, below] = [logDensities(0, step), logDensities(0, -step)];
        logDensities();
        components.a.fill(NaN);
        loops.backward();
        points.forEach(({ responsibility }, l) => {
          const byLinkedMean = components.gradientMean[l] * slope(components.mean[l]);
          expectClose(byLinkedMean / responsibility, (right[l] - left[l]) / (2 * step), 1e-6);
          expectClose(
            components.gradientLogPrecision[l] / responsibility,
            (above[l] - below[l]) / (2 * step),
            1e-6,
          );
        });
      }),
      { seed: 1 },
    );
  });

  test.each([
    ["its own sampler", kernel],
    ["its quantiles", { ...kernel, sample: undefined }],
  ])("gives variates the right mean and variance from %s, within four standard errors", (_, source) => {
    const [mean, dispersion, count] = [0.3, 2.5, 10_000];
    const random = createRandom(1);
    const deviations = Array.from(
      { length: count },
      () => sampleKernel(source, random, mean, dispersion) - mean,
    );
    const excesses = deviations.map((deviation) => deviation ** 2 - variances[name](mean, dispersion));
    for (const terms of [deviations, excesses]) {
      expect(Math.abs(terms.reduce((sum, term) => sum + term))).toBeLessThan(4 * Math.hypot(...terms));
    }
  });

  test("passes the check, under its own name", () => {
    expect(checkKernel(kernel).name).toBe(name);
  });
});

test.each(Object.entries(links))("the %s link maps its support onto the line and back", (_, support) => {
  const { lower, upper, link, inverse } = support;
  expect([link(lower), link(upper)]).toEqual([-Infinity, Infinity]);
  expect([inverse(-Infinity), inverse(Infinity)]).toEqual([lower, upper]);
  for (const eta of [-30, -1, 0, 0.5, 8]) expectClose(link(inverse(eta)), eta, 1e-12);
});

test.each([
  [undefined, "the kernel is missing"],
  [null, "the kernel is null"],
  [() => normalKernel, "the kernel is a function"],
  [{ default: normalKernel }, "name is missing"],
  [{ ...normalKernel, support: "toString" }, 'support is "toString"; make it "real", "positive" or "unit"'],
  [{ ...normalKernel, precisionPower: 2 }, "precisionPower is 2"],
  [{ ...normalKernel, dispersionUnit: "2" }, 'dispersionUnit is "2"'],
  [{ ...normalKernel, coefficients: {} }, "coefficients is an object"],
  [{ ...normalKernel, sample: 1 }, "sample is 1"],
])("what is not a kernel is refused by name (%#)", (candidate, message) => {
  expect(() => checkKernel(candidate)).toThrow(InputError);
  expect(() => checkKernel(candidate)).toThrow(message);
});
