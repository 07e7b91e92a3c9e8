import {
  approximate,
  fromDensity,
  InputError,
  logIntervalProbability,
  normal,
  parseLaw,
  restrict,
} from "@dsba/sba-core";
import { describe, expect, test } from "vitest";

describe.each([
  "normal(1, 2)",
  "logistic(1, 2)",
  "student_t(2.5, 1, 2)",
  "uniform(0, 3)",
  "exponential(2)",
  "gamma(0.3, 2)",
  "gamma(900, 2)",
  "inv_gamma(3, 2)",
  "lognormal(0, 1)",
  "beta(0.5, 7)",
  "normal(0, 1) T[0, ]",
  "student_t(1, 0, 1) T[0, 9]",
])("%s", (text) => {
  const law = parseLaw(text);
  test("prints as it was written", () => expect(String(law)).toBe(text));
  test("has quantiles that invert its tails", () => {
    for (const p of [1e-30, 1e-5, 0.3, 0.9]) expect(law.cdf(law.quantile(p)) / p).toBeCloseTo(1, 9);
    for (const q of [1e-5, 0.3, 0.9]) expect(law.survival(law.upperQuantile(q)) / q).toBeCloseTo(1, 9);
  });
  test("has a density and score that match finite differences", () => {
    const x = law.quantile(0.7);
    const slope = (f: (x: number) => number) => (f(x * (1 + 1e-6)) - f(x * (1 - 1e-6))) / (2e-6 * x);
    expect(slope((y) => law.cdf(y))).toBeCloseTo(Math.exp(law.logDensity(x)), 7);
    expect(slope((y) => law.logDensity(y))).toBeCloseTo(law.score(x), 7);
  });
  test("has closed-form moments that match integrating its density", () => {
    const exact = approximate(law, { depth: 6 });
    const integrated = approximate(
      fromDensity((x) => Math.exp(law.logDensity(x)), law),
      { depth: 6 },
    );
    expect([...exact.atoms, exact.w2]).toEqual(
      [...integrated.atoms, integrated.w2].map((x) => expect.closeTo(x, 7)),
    );
  });
});

test("interval probabilities stay accurate past underflow and in narrow intervals", () => {
  const mills = -5000 - Math.log(100 * Math.sqrt(2 * Math.PI)) + Math.log1p(-1e-4 + 3e-8 - 15e-12);
  expect(logIntervalProbability(normal(0, 1), 100, 101)).toBeCloseTo(mills, 9);
  expect(logIntervalProbability(normal(0, 1), -Infinity, -100)).toBeCloseTo(mills, 9);
  expect(logIntervalProbability(parseLaw("gamma(2, 1)"), 2000, Infinity)).toBeCloseTo(
    Math.log(2001) - 2000,
    9,
  );
  expect(logIntervalProbability(parseLaw("beta(500, 1)"), 0, 0.01)).toBeCloseTo(500 * Math.log(0.01), 9);
  expect(logIntervalProbability(normal(0, 1), 0, 1e-14)).toBeCloseTo(
    Math.log(1e-14 / Math.sqrt(2 * Math.PI)),
    12,
  );
});

test("restricting keeps a law that fits, refuses one with no mass, and works far in a tail", () => {
  const law = parseLaw("exponential(1)");
  expect(restrict(law, 0, Infinity)).toBe(law);
  expect(() => restrict(law, -2, -1)).toThrow("no mass");
  expect(restrict(law, 1000, Infinity).quantile(0.5)).toBeCloseTo(1000 + Math.LN2, 9);
  expect(restrict(law, 1000, Infinity).mean).toBeCloseTo(1001, 8);
});

test.each([
  "",
  "normal(0)",
  "normal(0, -1)",
  "normal(0, 1+1)",
  "normal(0,)",
  "cauchy(0, 1)",
  "uniform(2, 1)",
])("%j is not a law", (text) => expect(() => parseLaw(text)).toThrow(InputError));
