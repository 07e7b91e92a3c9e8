import { dsbaPrior } from "@dsba/dsba-prior";
import { createRandom } from "@dsba/random";
import { BarycenterArray, beta, exponential, logistic, normal, studentT, uniform } from "@dsba/sba-core";
import { expect, test } from "vitest";

const law = normal(0, 1);

test.each([
  { mean: 0.3, base: studentT(1, 0, 1) },
  { mean: 50, base: law },
  { mean: 2, base: law, support: { lower: 0 } },
  { mean: 0.9, base: beta(0.1, 0.1), support: { lower: 0, upper: 1 } },
])("every draw has the fixed mean $mean", (options) => {
  const prior = dsbaPrior({ ...options, depth: 5 });
  const random = createRandom(1);
  for (let i = 0; i < 40; i++) expect(prior.draw(random).toMeasure().mean).toBeCloseTo(options.mean, 10);
});

test("the log density matches a calculation by hand, with a law for each level or node", () => {
  const array = BarycenterArray.fromRows([0.5, 1, 1.5, 2, 3, 4, 7]);
  const levels = [exponential(1), uniform(0, 10)];
  const expected = Math.log(1 / 4 / 5) - 1 - Math.log(1 - Math.exp(-2)) - (4 - 2) - Math.log(1 * 1 * 2 * 6);
  for (const base of [levels, (level: number) => levels[level - 2]]) {
    const prior = dsbaPrior({ mean: uniform(0, 5), base, depth: { min: 1, max: 2, weights: [3, 1] } });
    expect(prior.logDensity(array)).toBeCloseTo(expected, 12);
  }
  expect(dsbaPrior({ mean: 1, base: law, depth: 2 }).logDensity(array)).toBe(-Infinity);
  expect(dsbaPrior({ mean: 2, base: law, depth: 1 }).logDensity(array)).toBe(-Infinity);
});

/** How many standard errors E[root²] under a density is from 1, by importance sampling from a wider prior. */
function rootError(logDensity: (array: BarycenterArray) => number): number {
  const proposal = dsbaPrior({ mean: logistic(0, 1), base: logistic(0, 0.7), depth: 1 });
  const random = createRandom(2);
  let total = 0;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < 10_000; i++) {
    const array = proposal.draw(random);
    const weight = Math.exp(logDensity(array) - proposal.logDensity(array));
    const term = weight * (array.mean ** 2 - 1);
    total += weight;
    sum += term;
    squares += term * term;
  }
  expect(total).toBeGreaterThan(1000);
  return Math.abs(sum) / Math.sqrt(squares);
}

test("the density gives the mean its prescribed law, and does not once H(interval) is dropped", () => {
  expect(rootError(dsbaPrior({ mean: law, base: law, depth: 1 }).logDensity)).toBeLessThan(4);
  expect(rootError((array) => array.row(2).reduce((sum, x) => sum + law.logDensity(x), 0))).toBeGreaterThan(
    10,
  );
});

test("draws follow the depth prior and the restricted base law", () => {
  const prior = dsbaPrior({ mean: 0, base: law, depth: { min: 1, max: 3, weights: [1, 0, 3] } });
  const random = createRandom(3);
  const draws = Array.from({ length: 4000 }, () => prior.draw(random));
  const average = (f: (array: BarycenterArray) => number) =>
    draws.reduce((sum, array) => sum + f(array), 0) / 4000;
  expect(draws.some((array) => array.depth === 2)).toBe(false);
  expect(Math.abs(average((array) => Number(array.depth === 1)) - 0.25)).toBeLessThan(
    4 * Math.sqrt(3 / 16 / 4000),
  );
  const halfNormalError = average((array) => array.level(2)[1]) - Math.sqrt(2 / Math.PI);
  expect(Math.abs(halfNormalError)).toBeLessThan(4 * Math.sqrt((1 - 2 / Math.PI) / 4000));
});

test("an impossible prior is refused, saying why", () => {
  expect(() => dsbaPrior({ mean: 0, base: law, depth: 2, support: { lower: 0 } })).toThrow(
    "not inside the support",
  );
  expect(() => dsbaPrior({ mean: 0, base: law, depth: 21 })).toThrow("0 to 20");
  expect(() => dsbaPrior({ mean: 0, base: [law], depth: 2 })).toThrow("needs 2 base laws");
  expect(() => dsbaPrior({ mean: 2, base: uniform(0, 1), depth: 1 }).draw(createRandom(1))).toThrow(
    "level 2, node 2",
  );
});
