import { createRandom } from "@dsba/random";
import { normal } from "@dsba/sba-core";
import { describe, expect, it } from "vitest";
import { scorer } from "../src/accuracy/scoring";
import { marronWand } from "../src/accuracy/truths";
import { judge } from "../src/harness/readings";
import { calibrationCase, calibrationReport, uniformityPValue } from "../src/harness/sbc";

describe("simulation-based calibration", () => {
  // With θ ~ N(0, 1) and y ~ N(θ, 1), the posterior is N(y/2, 1/2).
  const passes = async (shift: number, widening: number) => {
    const result = await calibrationCase({
      name: "conjugate",
      replications: 500,
      seed: 1,
      async replicate(random) {
        const truth = random.normal();
        const y = truth + random.normal();
        const draws = Array.from(
          { length: 30 },
          () => y / 2 + Math.SQRT1_2 * (shift + widening * random.normal()),
        );
        return { theta: { truth, draws }, tied: { truth: 1, draws: [1, 1, 1] } };
      },
    }).measure();
    return calibrationReport([result], "").targets.map(({ met }) => met);
  };

  it("passes an exact posterior, and fails one that is shifted, narrow or wide", async () => {
    expect(await passes(0, 1)).toEqual([true]);
    for (const [shift, widening] of [
      [0.3, 1],
      [0, 0.75],
      [0, 1.3],
    ])
      expect(await passes(shift, widening)).toEqual([false]);
  });

  it("rejects uniform ranks as often as its level says", () => {
    const { uniform } = createRandom(1);
    const pValues = Array.from({ length: 4000 }, () =>
      uniformityPValue(Array.from({ length: 100 }, uniform)),
    );
    const share = pValues.filter((p) => p < 0.05).length / pValues.length;
    expect(Math.abs(share - 0.05)).toBeLessThan(4 * Math.sqrt((0.05 * 0.95) / pValues.length));
  });
});

it("the score of one normal against another is their divergence, and a band covers the mass that it should", () => {
  const [standard] = marronWand;
  const { grid, score } = scorer(standard);
  const { divergence, coverage } = score({
    estimate: grid.map((y) => Math.exp(normal(0.3, 1.2).logDensity(y))),
    lower: grid.map(() => 0),
    upper: grid.map(() => standard.density(1)),
  });
  expect(divergence).toBeCloseTo(Math.log(1.2) + (1 + 0.3 ** 2) / (2 * 1.2 ** 2) - 0.5, 3);
  expect(coverage).toBeCloseTo(0.3173, 3);
});

it("a reading past its bound, or one that is not a number, misses its target", () => {
  const missed = (value: number) =>
    judge([{ what: "cost", value, atLeast: 1, atMost: 2 }], "").targets.some(({ met }) => !met);
  expect([0.5, 1.5, 2.5, NaN].map(missed)).toEqual([true, false, true, true]);
});
