import { compare, fit } from "@dsba/fit";
import { createRandom } from "@dsba/random";
import { regress } from "@dsba/regression";
import { expect, test } from "vitest";
import { binomialVariate, poissonVariate } from "../src/posterior/count-variates";
import { briefly } from "./brief";
import { table } from "./small-cases";

const random = createRandom(11);
const x = Array.from({ length: 200 }, () => random.normal());
const SAMPLING = { seed: 1, threads: 1, chains: 2, warmup: 300, draws: 500 };

test("bimodal errors give a far sharper slope than least squares, and a better LOO than no predictor", async () => {
  const y = x.map((value) => 1 + 2 * value + (random.uniform() < 0.3 ? 2.1 : -0.9) + 0.2 * random.normal());
  const posterior = await regress({ x, y }, { formula: "y ~ x", ...SAMPLING });
  const [intercept, slope] = posterior.coefficients();
  // Least squares has a standard error of 1.39/√200 = 0.098 for both, and the best possible for the slope is 0.014.
  expect(slope.sd).toBeLessThan(0.02);
  expect(Math.abs(slope.estimate - 2)).toBeLessThan(3 * slope.sd);
  expect(Math.abs(intercept.estimate - 1)).toBeLessThan(3 * intercept.sd);
  const { atoms, weights } = posterior.distribution.draw(17);
  expect(atoms.reduce((sum, atom, l) => sum + atom * weights[l], 0)).toBeCloseTo(0, 12);
  const [best, other] = compare([await fit(y, { ...SAMPLING, support: "real" }), posterior]);
  expect(best.index).toBe(1);
  expect(other.elpdDiff).toBeLessThan(-200);
});

test("badly scaled and correlated predictors change neither the answer nor the work", async () => {
  const z = x.map(() => random.normal());
  const y = x.map((value, i) => value - z[i] + random.exponential());
  const awkward = {
    y: y.map((value) => 1e6 * value + 1e9),
    u: x.map((value) => 2000 + value),
    v: x.map((value, i) => 1e-8 * (value + 1e-4 * z[i])),
  };
  const plain = await regress({ x, z, y }, { formula: "y ~ x + z", ...SAMPLING });
  const scaled = await regress(awkward, { formula: "y ~ u + v", ...SAMPLING });
  const [first, second] = [plain, scaled].map((posterior) => posterior.coefficients()[2]);
  expect(Math.abs(second.estimate / 1e18 - first.estimate)).toBeLessThan(
    4 * Math.hypot(first.mcse, second.mcse / 1e18),
  );
  const cost = ({ record }: typeof plain, ess: number) => record.run.gradients / ess;
  expect(cost(scaled, second.essBulk)).toBeLessThan(2 * cost(plain, first.essBulk));
});

test("a response with five values does not collapse a component, or the slope", async () => {
  const y = x.map((value) => Math.min(5, Math.max(1, Math.round(3 + 0.4 * value + 0.8 * random.normal()))));
  const posterior = await regress({ x, y }, { formula: "y ~ x", ...SAMPLING });
  const { model, coefficients } = posterior.summary();
  expect(model.resolution).toBe(1);
  expect(Math.abs(coefficients[1].estimate - 0.4)).toBeLessThan(3 * coefficients[1].sd);
  expect(posterior.distribution.density(0)[0].upper).toBeLessThan(0.7);
  await expect(briefly({ x, y }, { formula: "y ~ x", resolution: 0 })).rejects.toThrow(/improper/);
});

test("a gross outlier leaves the slope alone", async () => {
  const y = x.map((value, i) => (i === 5 ? 300 : 2 * value + 0.5 * random.normal()));
  const [, slope] = (await regress({ x, y }, { formula: "y ~ x", ...SAMPLING })).coefficients();
  expect(Math.abs(slope.estimate - 2)).toBeLessThan(0.12);
});

test.each([
  { formula: "y ~ x + g" },
  { formula: "y ~ x + (1 | g)" },
  { formula: "y ~ x", se: "se", mean: "normal(0, 1)" },
  { formula: "hit ~ x + (1 | g)", family: "binomial" as const },
])("the summary's model repeats the fit of $formula", async ({ mean, ...specification }) => {
  const first = await briefly(table, { ...specification, mean });
  const second = await briefly(table, {
    ...specification,
    ...JSON.parse(JSON.stringify(first.summary().model)),
  });
  expect(second.coefficients()).toEqual(first.coefficients());
});

test("the summary warns when many groups are all zeros", async () => {
  const { notes } = (await briefly(table, { formula: "count ~ (1 | g)", family: "poisson" })).summary();
  expect(notes.join()).toMatch(/1 of the 3 groups have only zeros.*depends on the prior/);
});

test("the summary warns when a predictor separates the outcomes", async () => {
  const rows = x.slice(0, 60).map((value, i) => ({ x: value, g: i % 10, y: value > 0 }));
  const { notes } = (
    await regress(rows, { formula: "y ~ x + (1 | g)", family: "binomial", ...SAMPLING })
  ).summary();
  expect(notes.join()).toMatch(/The prior holds back x,/);
});

test("a meta-analysis has the pooled effect as its mean, and a wider interval for a new study", async () => {
  const { mean, coefficients, newStudy } = (
    await regress(table, { formula: "y ~ 1", se: "se", ...SAMPLING })
  ).summary();
  expect(mean.fixed).toBe(false);
  expect(mean.upper).toBeCloseTo(coefficients[0].upper, 10);
  expect(newStudy?.upper).toBeGreaterThan(mean.upper + 0.2);
});

test.each([
  ["binomial", () => binomialVariate(random, 1000, 0.3), 300, 210],
  ["Poisson", () => poissonVariate(random, 250.5), 250.5, 250.5],
])("simulated %s responses have the right mean and variance", (_, draw, mean, variance) => {
  const scores = Array.from({ length: 20_000 }, () => (draw() - mean) / Math.sqrt(variance));
  const average = (power: number) => scores.reduce((sum, z) => sum + z ** power, 0) / scores.length;
  expect(Math.abs(average(1))).toBeLessThan(4 / Math.sqrt(scores.length));
  expect(Math.abs(average(2) - 1)).toBeLessThan(4 * Math.sqrt(2 / scores.length));
});

test("a regression that runs out of budget is advised on flags that it has", async () => {
  const y = x.map((value) => value + random.normal());
  const { converged, notes } = (
    await regress(
      { x, y },
      { formula: "y ~ x", seed: 1, chains: 1, warmup: 20, budget: 1e-6, variant: "location" },
    )
  ).summary();
  expect(converged).toBe(false);
  expect(notes.join()).toMatch(/budget is spent.*transform the response/);
  expect(notes.join()).not.toMatch(/--kernel|--by/);
});
