import { createRandom } from "@dsba/random";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { elpdDifference, pointwiseCriteria, totalCriteria } from "../src";
import { smallest } from "../src/loo/smallest";
import { expectAgreement } from "./agreement";
import fixture from "./fixtures/loo.json";

function expectAllAgree<Key extends string>(
  actual: Record<Key, number>,
  fromR: Record<Key, number | string>,
): void {
  for (const key in fromR) expectAgreement(actual[key], fromR[key], key);
}

describe("pointwise criteria", () => {
  test.each(fixture.observations)(
    "match R's loo on $name",
    ({ logLikelihood, relativeEfficiency, expected }) => {
      const values = Float64Array.from(logLikelihood);
      expectAllAgree(pointwiseCriteria(values, relativeEfficiency), expected);
      expect(Array.from(values)).toEqual(logLikelihood);
    },
  );

  test("recover the exact leave-one-out density of a normal mean", () => {
    // Ten unit-variance values with mean 0 and a flat prior. Without y, the rest predict N(−y/9, 10/9).
    const y = 1.5;
    const logNormal = (deviation: number, variance: number) =>
      -0.5 * (deviation ** 2 / variance + Math.log(2 * Math.PI * variance));
    const random = createRandom(1);
    const values = Float64Array.from({ length: 100_000 }, () =>
      logNormal(y - random.normal() / Math.sqrt(10), 1),
    );
    const { elpdLoo, lpd } = pointwiseCriteria(values);
    const fourErrors = 4 * 0.002;
    expect(Math.abs(elpdLoo - logNormal(y + y / 9, 10 / 9))).toBeLessThan(fourErrors);
    expect(Math.abs(lpd - logNormal(y, 1.1))).toBeLessThan(fourErrors);
  });

  test("give no predictive density to an observation that one draw rules out", () => {
    expect(pointwiseCriteria(Float64Array.of(0, -Infinity))).toEqual({
      elpdLoo: -Infinity,
      paretoK: Infinity,
      lpd: -Math.LN2,
      pWaic: Infinity,
      logCpo: -Infinity,
    });
  });

  test("pass a NaN on", () => {
    expect(pointwiseCriteria(Float64Array.of(0, NaN, -1))).toMatchObject({
      elpdLoo: NaN,
      lpd: NaN,
      logCpo: NaN,
    });
  });

  test("refuse a single draw, or an efficiency that is not positive", () => {
    expect(() => pointwiseCriteria(Float64Array.of(1))).toThrow(/at least 2/);
    expect(() => pointwiseCriteria(Float64Array.of(1, 2), NaN)).toThrow(/relative efficiency is NaN/);
  });
});

describe("totals", () => {
  const { counts } = fixture;
  const [first, second] = fixture.models.map((model) =>
    model.map((row) => pointwiseCriteria(Float64Array.from(row))),
  );

  test("with counts match R's loo on the repeated observations", () => {
    const { loo, waic, lpml } = totalCriteria(first, counts);
    expectAllAgree(loo, fixture.loo);
    expectAllAgree(waic, fixture.waic);
    expectAgreement(lpml, fixture.lpml, "lpml");
    expect(loo.highParetoK).toBeGreaterThan(0);
  });

  test("leave out an entry whose count is 0", () => {
    const impossible = pointwiseCriteria(Float64Array.of(0, -Infinity));
    expect(totalCriteria([...first, impossible], [...first.map(() => 1), 0])).toEqual(totalCriteria(first));
  });

  test("of two models differ as R's loo_compare says", () => {
    const [a, b] = [first, second].map((model) => model.map(({ elpdLoo }) => elpdLoo));
    expectAllAgree(elpdDifference(a, b, counts), fixture.difference);
  });

  test("refuse lengths that differ", () => {
    expect(() => totalCriteria(first, [1])).toThrow(/1 counts for 6 values/);
    expect(() => elpdDifference([1, 2], [1])).toThrow(/same data/);
  });
});

test("selection returns the start of the sorted values", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 1, maxLength: 200, size: "max" }),
      fc.nat(),
      (list, pick) => {
        const values = Float64Array.from(list);
        const count = 1 + (pick % list.length);
        expect(smallest(values, count)).toEqual(values.toSorted().slice(0, count));
      },
    ),
    { seed: 1 },
  );
});
