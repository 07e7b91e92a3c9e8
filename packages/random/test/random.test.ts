import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRandom, freshSeed, restoreRandom, type Random } from "../src";

const DRAWS = 100_000;
const EULER = 0.5772156649015329;

type Variate = (random: Random) => number;

/** How many standard errors the average of `variate` lies from `expected`. */
function errorsFrom(expected: number, variate: Variate): number {
  const random = createRandom(1);
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < DRAWS; i++) {
    const deviation = variate(random) - expected;
    sum += deviation;
    squares += deviation ** 2;
  }
  return Math.abs(sum) / Math.sqrt(squares - sum ** 2 / DRAWS);
}

const everyKind = (random: Random) => [
  random.uniform(),
  random.normal(),
  random.exponential(),
  random.gamma(0.4),
  random.gamma(7),
  random.logGamma(0.001),
  random.beta(2, 0.5),
  random.integer(1000),
];

const laws: [string, Variate, mean: number, variance: number][] = [
  ["uniform", (random) => random.uniform(), 1 / 2, 1 / 12],
  ["normal", (random) => random.normal(), 0, 1],
  ["exponential", (random) => random.exponential(), 1, 1],
  ["gamma(0.3)", (random) => random.gamma(0.3), 0.3, 0.3],
  ["gamma(1)", (random) => random.gamma(1), 1, 1],
  ["gamma(40)", (random) => random.gamma(40), 40, 40],
  // The log of a gamma has mean ψ(shape) and variance ψ′(shape).
  ["logGamma(1)", (random) => random.logGamma(1), -EULER, Math.PI ** 2 / 6],
  ["logGamma(0.5)", (random) => random.logGamma(0.5), -EULER - 2 * Math.LN2, Math.PI ** 2 / 2],
  ["logGamma(1e-6)", (random) => random.logGamma(1e-6), -1e6 - EULER, 1e12],
  ["beta(1.6, 1.6)", (random) => random.beta(1.6, 1.6), 1 / 2, 1 / 4 / 4.2],
  ["beta(2, 6)", (random) => random.beta(2, 6), 1 / 4, 3 / 16 / 9],
  ["beta(0.0001, 0.0003)", (random) => random.beta(1e-4, 3e-4), 1 / 4, 3 / 16 / 1.0004],
  ["integer(6)", (random) => random.integer(6), 2.5, 35 / 12],
];

describe("variates", () => {
  test.each(laws)(
    "%s has its law's mean and variance, within four standard errors",
    (_, variate, mean, variance) => {
      expect(errorsFrom(mean, variate)).toBeLessThan(4);
      expect(errorsFrom(variance, (random) => (variate(random) - mean) ** 2)).toBeLessThan(4);
    },
  );

  test("the same check catches a normal that is 2% too wide", () => {
    expect(errorsFrom(1, (random) => (1.02 * random.normal()) ** 2)).toBeGreaterThan(4);
  });

  test("normals pass ±3.5 as often as they should", () => {
    expect(errorsFrom(4.6526e-4, (random) => Number(Math.abs(random.normal()) > 3.5))).toBeLessThan(4);
  });

  test("fillNormal gives what repeated calls of normal give", () => {
    const filled = new Float64Array(50);
    createRandom(3).fillNormal(filled);
    expect(filled).toEqual(Float64Array.from({ length: 50 }, createRandom(3).normal));
  });
});

describe("streams", () => {
  test("repeat for a seed, and differ between any seeds and streams", () => {
    const numbers = [0, 1, 2, 2 ** 32, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER];
    const firstValues = () =>
      numbers.flatMap((seed) => numbers.map((stream) => createRandom(seed, stream).uniform()));
    expect(firstValues()).toEqual(firstValues());
    expect(new Set(firstValues()).size).toBe(numbers.length ** 2);
  });

  test("of one seed are uncorrelated", () => {
    const neighbour = createRandom(1, 1);
    expect(errorsFrom(0, (random) => random.normal() * neighbour.normal())).toBeLessThan(4);
  });

  test("replay every kind of variate from a snapshot, any number of times", () => {
    fc.assert(
      fc.property(fc.maxSafeNat(), fc.nat(100), (seed, rounds) => {
        const random = createRandom(seed);
        for (let i = 0; i < rounds; i++) everyKind(random);
        const state = random.save();
        const continuation = (source: Random) => Array.from({ length: 40 }, () => everyKind(source));
        const expected = continuation(random);
        expect(continuation(restoreRandom(state))).toEqual(expected);
        expect(continuation(restoreRandom(state))).toEqual(expected);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test.each([-1, 0.5, NaN, 2 ** 53])("refuse %d as a seed or a stream", (value) => {
    expect(() => createRandom(value)).toThrow(`seed is ${value}`);
    expect(() => createRandom(1, value)).toThrow(`stream is ${value}`);
  });

  test("refuse a truncated snapshot", () => {
    expect(() => restoreRandom(createRandom(1).save().slice(0, 100))).toThrow(RangeError);
  });

  test("from fresh seeds differ", () => {
    expect(new Set([1, 2, 3].map(() => createRandom(freshSeed()).uniform())).size).toBeGreaterThan(1);
  });
});
