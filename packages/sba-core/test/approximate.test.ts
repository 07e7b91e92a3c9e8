import * as sba from "@dsba/sba-core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import references from "./fixtures/arrays.json";

const { approximate, discrete, fromCdf, fromDensity, fromQuantile, mixture, normal, parseLaw, wasserstein } =
  sba;

function largestGap(found: readonly number[], expected: readonly number[]): number {
  expect(found).toHaveLength(expected.length);
  return found.reduce((gap, x, i) => Math.max(gap, Math.abs(x - expected[i])), 0);
}
const flatten = (a: Omit<sba.Approximation, "depth">) => [...a.atoms, ...a.weights, ...a.lastRow, a.w1, a.w2];

describe.each(references)("$distribution", (reference) => {
  const law = parseLaw(reference.distribution);
  const error = (measure: sba.Measure) =>
    largestGap(flatten(approximate(measure, { depth: reference.depth })), flatten(reference));
  test("matches quadrature", () => expect(error(law)).toBeLessThan(1e-9));
  test("matches from its density alone", () => {
    expect(error(fromDensity((x) => 3 * Math.exp(law.logDensity(x))))).toBeLessThan(1e-9);
  });
  test("matches from its cdf or quantiles alone, but for the last 1e-16 of the tail", () => {
    expect(error(fromCdf((x) => law.cdf(x)))).toBeLessThan(1e-7);
    expect(error(fromQuantile((p) => law.quantile(p)))).toBeLessThan(1e-7);
  });
  test("has the reference Wasserstein distances to its approximation", () => {
    const atoms = discrete(reference.atoms, reference.weights);
    expect(
      largestGap([wasserstein(law, atoms), wasserstein(atoms, law, 2)], [reference.w1, reference.w2]),
    ).toBeLessThan(1e-9);
  });
});

const eighths = fc.integer({ min: -400, max: 400 }).map((k) => k / 8);
const positive = fc.integer({ min: 1, max: 40 }).map((k) => k / 4);
const finiteMeasures = fc.array(fc.tuple(eighths, positive), { minLength: 1, maxLength: 10 }).map((pairs) =>
  discrete(
    pairs.map(([x]) => x),
    pairs.map(([, w]) => w),
  ),
);
const parts = fc.oneof(
  finiteMeasures,
  fc.tuple(eighths, positive).map(([mu, sd]) => normal(mu, sd)),
  fc.tuple(eighths, positive).map(([mu, scale]) => sba.logistic(mu, scale)),
  fc.tuple(positive, positive).map(([a, b]) => sba.gamma(a, b)),
  fc.tuple(positive, positive).map(([a, b]) => sba.beta(a, b)),
  fc.tuple(positive, positive).map(([a, b]) => sba.invGamma(a + 2, b)),
);
const measures = fc.array(parts, { minLength: 1, maxLength: 3 }).map((components) => mixture(components));

test("an approximation keeps the mean, the rows, and all the variance but W2 squared", () => {
  const property = fc.property(measures, fc.integer({ min: 0, max: 5 }), (measure, depth) => {
    const { atoms, weights, lastRow, w1, w2 } = approximate(measure, { depth });
    const result = discrete(atoms, weights);
    expect(result.mean).toBeCloseTo(measure.mean, 9);
    expect(result.variance + w2 ** 2).toBeCloseTo(measure.variance, 8);
    expect(largestGap(approximate(result, { depth }).lastRow, lastRow)).toBeLessThan(1e-8);
    expect(largestGap(sba.BarycenterArray.fromRows(lastRow).weights, weights)).toBeLessThan(1e-8);
    expect(w1).toBeLessThanOrEqual(w2 + 1e-12);
    expect(approximate(measure, { depth: depth + 1 }).w2).toBeLessThanOrEqual(w2);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("k atoms are recovered exactly by depth k − 1", () => {
  const property = fc.property(finiteMeasures, (measure) => {
    const { atoms, weights, w1, w2 } = approximate(measure, { depth: measure.atoms.length - 1 });
    expect(atoms.filter((_, i) => weights[i] > 0)).toEqual([...measure.atoms]);
    expect(weights.filter((weight) => weight > 0)).toEqual([...measure.weights]);
    expect([w1, w2]).toEqual([0, 0]);
  });
  fc.assert(property, { seed: 2 });
});

test("a large sample agrees with splitting lists at their means", () => {
  const values = Array.from({ length: 5000 }, (_, i) => Math.round(1000 * Math.exp(2 * Math.sin(i * i))));
  const mean = (list: number[]) => list.reduce((sum, x) => sum + x) / list.length;
  let groups = [values];
  for (let level = 0; level < 4; level++) {
    groups = groups.flatMap((group) => {
      const cut = mean(group);
      return [group.filter((x) => x <= cut), group.filter((x) => x > cut)];
    });
  }
  const { atoms, weights, w1 } = approximate(values, { depth: 4 });
  expect(largestGap(atoms, groups.map(mean))).toBeLessThan(1e-10);
  expect(weights).toEqual(groups.map((group) => group.length / 5000));
  expect(wasserstein(values, discrete(atoms, weights))).toBeCloseTo(w1, 8);
});

test("a value equal to the mean goes left, whatever the rounding", () => {
  for (const values of [
    [0.1, 0.2, 0.3],
    [0.7, 0.8, 0.9],
    [1, 2, 3],
  ]) {
    expect(approximate(values, { depth: 1 }).weights).toEqual([2 / 3, 1 / 3]);
  }
});

test("jumps in a user's cdf or quantile function are point masses", () => {
  const expected = flatten(approximate([1, 2.5, 2.5, 7], { depth: 3 }));
  const cdf = (x: number) => (x < 1 ? 0 : x < 2.5 ? 0.25 : x < 7 ? 0.75 : 1);
  for (const measure of [fromCdf(cdf), fromQuantile((p) => (p <= 0.25 ? 1 : p <= 0.75 ? 2.5 : 7))]) {
    expect(largestGap(flatten(approximate(measure, { depth: 3 })), expected)).toBeLessThan(1e-12);
  }
});

test("16 atoms lose 1.4% of a normal's variance", () => {
  expect(approximate(normal(0, 1), { depth: 4 }).w2 ** 2).toBeCloseTo(0.014, 3);
});

test("the exponential's last atom at depth n is n + 1, with weight exp(−n)", () => {
  const { atoms, weights } = approximate(sba.exponential(1), { depth: 16 });
  expect(atoms.at(-1)).toBeCloseTo(17, 10);
  expect(Math.log(weights[weights.length - 1])).toBeCloseTo(-16, 10);
});

test("a tolerance gives the shallowest depth within it", () => {
  expect(approximate(sba.uniform(0, 1), { tolerance: 0.032 }).depth).toBe(3);
  expect(approximate(sba.uniform(0, 1), { tolerance: 0.032, order: 2 }).depth).toBe(4);
});

test("W2 is infinite without a second moment", () => {
  const { w1, w2 } = approximate(sba.studentT(2, 0, 1), { depth: 0 });
  expect(w1).toBeCloseTo(Math.SQRT2, 12);
  expect(w2).toBe(Infinity);
  expect(
    approximate(
      fromDensity((x) => x ** -2.5, { lower: 1 }),
      { depth: 2 },
    ).w2,
  ).toBe(Infinity);
  expect(wasserstein(sba.studentT(3, 0, 1), [0], 3)).toBe(Infinity);
});

test("Wasserstein distances match closed forms", () => {
  expect(wasserstein(normal(0, 1), normal(3, 5), 2)).toBeCloseTo(5, 9);
  expect(wasserstein(sba.exponential(1), sba.exponential(0.5), 3)).toBeCloseTo(Math.cbrt(6), 9);
  expect(wasserstein([0, 3, 6], [1, 2])).toBeCloseTo(1 / 3 + 2 / 6 + 1 / 6 + 4 / 3, 12);
  expect(wasserstein(normal(0, 1), normal(0, 1))).toBe(0);
});

test("a measure with no finite mean is refused by name", () => {
  expect(() => approximate(parseLaw("student_t(1, 0, 1)"), { depth: 2 })).toThrow(
    "student_t(1, 0, 1) has no finite mean",
  );
  expect(() => approximate(sba.invGamma(1, 1), { depth: 2 })).toThrow("inv_gamma(1, 1) has no finite mean");
  const cauchy = sba.studentT(1, 0, 1);
  for (const measure of [
    fromDensity((x) => 1 / (1 + x * x)),
    fromCdf((x) => cauchy.cdf(x)),
    fromQuantile((p) => cauchy.quantile(p)),
  ]) {
    expect(() => approximate(measure, { depth: 2 })).toThrow("no finite mean");
  }
});

test("bad input is refused, saying where", () => {
  expect(() => approximate([1, NaN], { depth: 1 })).toThrow("values[1] is NaN");
  expect(() => approximate([], { depth: 1 })).toThrow(sba.InputError);
  expect(() => approximate([1], { depth: 40 })).toThrow("0 to 22");
  expect(() => discrete([1, 2], [1, -1])).toThrow("weights[1] is -1");
  expect(() => fromDensity(Math.sin, { lower: 0, upper: 6 })).toThrow("must not be negative");
});
