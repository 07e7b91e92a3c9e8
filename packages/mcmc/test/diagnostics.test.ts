import { createRandom } from "@dsba/random";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diagnose, essBulk, essMean, essTail, mcseMean, rhat } from "../src";
import { lazyAutocovariance } from "../src/diagnostics/autocovariance";
import { sortWithOrigin } from "../src/diagnostics/sort";
import { expectAgreement } from "./agreement";
import cases from "./fixtures/diagnostics.json";

const UNDEFINED = { rhat: NaN, essBulk: NaN, essTail: NaN, mcse: NaN };

function autoregressive(length: number, rho: number): Float64Array {
  const values = new Float64Array(length);
  createRandom(1).fillNormal(values);
  for (let i = 1; i < length; i++) values[i] += rho * values[i - 1];
  return values;
}

describe("the diagnostics", () => {
  test.each(cases)("match R's posterior on $name", ({ values, chains, ...expected }) => {
    const draws = Float64Array.from(values);
    const single = {
      rhat: rhat(draws, chains),
      essBulk: essBulk(draws, chains),
      essTail: essTail(draws, chains),
      mcse: mcseMean(draws, chains),
    };
    expectAgreement(single.rhat, expected.rhat, "rhat");
    expectAgreement(single.essBulk, expected.essBulk, "essBulk");
    expectAgreement(single.essTail, expected.essTail, "essTail");
    expectAgreement(single.mcse, expected.mcseMean, "mcseMean");
    expectAgreement(essMean(draws, chains), expected.essMean, "essMean");
    expect(diagnose(draws, chains)).toEqual(single);
    expect(Array.from(draws)).toEqual(values);
  });

  test("find an autoregression's effective size, S(1 − ρ)/(1 + ρ), within 5%", () => {
    expect(essBulk(autoregressive(200_000, 0.5), 4) / (200_000 / 3)).toBeCloseTo(1, 1);
  });

  test.each([2 ** -700, 2 ** 700])("do not depend on the unit %d", (unit) => {
    const draws = autoregressive(400, 0.5);
    const plain = diagnose(draws, 2);
    const scaled = draws.map((value) => value * unit);
    expect(diagnose(scaled, 2)).toEqual({ ...plain, mcse: plain.mcse * unit });
  });

  test.each([NaN, Infinity, -Infinity])("are NaN when a draw is %d", (value) => {
    expect(diagnose(autoregressive(100, 0).with(17, value), 2)).toEqual(UNDEFINED);
  });

  test.each([0, 2, 6])("are NaN for %d draws in two chains", (length) => {
    expect(diagnose(autoregressive(length, 0), 2)).toEqual(UNDEFINED);
  });

  test.each([0, 3, 2.5, -2])("refuse to cut 100 draws into %d chains", (chains) => {
    expect(() => diagnose(autoregressive(100, 0), chains)).toThrow(/100 draws do not make/);
  });
});

test("the radix sort agrees with the built-in one on any finite doubles", () => {
  const anyDouble = fc.double({ noNaN: true, noDefaultInfinity: true });
  const neighbours = fc.integer({ min: -200, max: 200 }).map((steps) => -1e6 + steps * 2 ** -33);
  const aroundZero = fc.constantFrom(0, -0, Number.MIN_VALUE, -Number.MIN_VALUE);
  const lists = [anyDouble, neighbours, aroundZero, fc.oneof(anyDouble, neighbours, aroundZero)].map(
    (value) => fc.array(value, { maxLength: 300, size: "max" }),
  );
  fc.assert(
    fc.property(fc.oneof(...lists), (list) => {
      const values = Float64Array.from(list);
      const { sorted, origin } = sortWithOrigin(values);
      expect(sorted).toEqual(values.map((value) => value + 0).sort());
      expect(Float64Array.from(origin, (index) => values[index] + 0)).toEqual(sorted);
      expect(new Set(origin).size).toBe(list.length);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([512, 777])("autocovariances of %d draws equal their definition at every lag", (length) => {
  const chain = autoregressive(length, 0.9);
  const autocovariance = lazyAutocovariance([chain]);
  for (let lag = 0; lag < length; lag++) {
    const products = chain.subarray(lag).reduce((sum, value, i) => sum + value * chain[i], 0);
    expect(autocovariance(lag)).toBeCloseTo(products / length, 11);
  }
});
