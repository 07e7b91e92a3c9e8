import { createRandom } from "@dsba/random";
import { loadRegression, regress, resumeRegression } from "@dsba/regression";
import { beforeAll, expect, test } from "vitest";
import { RegressionTarget } from "../src/sampling/target";

const random = createRandom(1);
const column = (value) => Float64Array.from({ length: 6000 }, (_, row) => value(row));
const x = column(() => 100 + random.normal());
const skewed = column((row) => x[row] / 2 + random.exponential());
const rare = column((row) => Number(row < 3));
const y = column((row) => x[row] - skewed[row] + (row % 2 ? 1.5 : -1.5) + 0.5 * random.normal());

const options = { formula: "y ~ x + skewed + rare", depth: 2, chains: 1, warmup: 200, draws: 20, seed: 1 };

let posterior;
beforeAll(async () => {
  posterior = await regress({ x, skewed, rare, y }, options);
});

/** The log density and gradient near the chain's last draw. A coarse `step` leaves every row to be read alone. */
function evaluate(move: number, step = posterior.record.problem.expansion.step) {
  const { problem, run } = posterior.record;
  const target = new RegressionTarget({ ...problem, expansion: { ...problem.expansion, step } }, {});
  const { point, tuning } = run.state.chains.each[0].progress.parts[0].rungs[0];
  const position = point.position.map((value, i) => value + (i >= target.mixture.dimension ? move : 0));
  const [gradient, alone] = [0, 1].map(() => new Float64Array(target.dimension));
  const value = target.logDensity(position, gradient, 1);
  target.gradient(position, alone, 1);
  expect(alone).toEqual(gradient);
  return { value, scaled: gradient.map((slope, i) => slope * tuning.scale[i]) };
}

const gap = (first, second) => Math.hypot(...first.scaled.map((slope, i) => slope - second.scaled[i]));

test.each([0, 0.5])("the expansion keeps the density, and nearly its gradient, %d from a draw", (move) => {
  const [expanded, exact] = [evaluate(move), evaluate(move, 10)];
  expect(expanded.value).toBeCloseTo(exact.value, 2);
  expect(gap(expanded, exact)).toBeGreaterThan(1e-4);
  expect(gap(expanded, exact)).toBeLessThan(0.02 * Math.hypot(...exact.scaled));
});

test("far from its centre, the gradient is the rows' own", () => {
  const [expanded, exact] = [evaluate(30), evaluate(30, 10)];
  expect(gap(expanded, exact)).toBeLessThan(1e-6 * Math.hypot(...exact.scaled));
});

test("a saved fit keeps the point of expansion, so that it resumes alike", () => {
  expect(loadRegression(posterior.toBytes()).record.problem.expansion).toEqual(
    posterior.record.problem.expansion,
  );
});

test("a run interrupted before its expansion is first moved resumes to the same draws", async () => {
  const controller = new AbortController();
  let checkpoint;
  const interrupted = regress(
    { x, skewed, rare, y },
    {
      ...options,
      signal: controller.signal,
      onProgress: () => controller.abort(),
      onCheckpoint: (bytes) => (checkpoint = bytes),
    },
  );
  await expect(interrupted).rejects.toThrow(/abort/);
  expect((await resumeRegression(checkpoint)).coefficients()).toEqual(posterior.coefficients());
});
