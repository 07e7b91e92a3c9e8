import fc from "fast-check";
import { expect, test } from "vitest";
import { kaplanMeier, turnbull } from "../src/sample/censoring";

const span = (lower: number, upper = lower, weight = 1) => ({ lower, upper, weight });

test("Kaplan–Meier keeps whoever is censored at an event's time at risk of it", () => {
  const jumps = kaplanMeier([span(2, Infinity), span(1), span(2), span(3), span(4, Infinity)]);
  expect(jumps.map(({ lower }) => lower)).toEqual([1, 2, 3]);
  // Survival falls to 4/5, then by 1/4, then by 1/2.
  [0.2, 0.2, 0.3].forEach((weight, i) => expect(jumps[i].weight).toBeCloseTo(weight, 12));
});

test("Turnbull's estimate maximises the likelihood of overlapping intervals", () => {
  // The likelihood is p² · (p + q) · q, which is greatest at p = 2/3.
  const [first, second] = turnbull([span(0, 1, 2), span(0, 3), span(2, 4)]);
  expect(first).toEqual({ lower: 0, upper: 1, weight: expect.closeTo(2 / 3, 9) });
  expect(second).toEqual({ lower: 2, upper: 3, weight: expect.closeTo(1 / 3, 9) });
});

test("Turnbull's estimate is Kaplan and Meier's for right-censored data", () => {
  const rows = fc.uniqueArray(
    fc.tuple(fc.integer({ min: 1, max: 8 }), fc.boolean(), fc.integer({ min: 1, max: 3 })),
    {
      minLength: 1,
      selector: ([time, event]) => `${time} ${event}`,
    },
  );
  const agree = (data: [number, boolean, number][]) => {
    const spans = data.map(([time, event, weight]) => span(time, event ? time : Infinity, weight));
    expect(turnbull(spans).filter(({ upper }) => upper < Infinity)).toEqual(
      kaplanMeier(spans).map((jump) => ({ ...jump, weight: expect.closeTo(jump.weight, 6) })),
    );
  };
  fc.assert(fc.property(rows, agree), { seed: 1, numRuns: 50 });
});
