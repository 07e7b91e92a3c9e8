import { logIntervalProbability, normal } from "@dsba/sba-core";
import { LinearMap, NormalMixture, Workspace } from "@dsba/wasm-accel";
import { expect, test } from "vitest";

const [weights, means, sds] = [
  [0.5, 0.3, 0.15, 0.05],
  [-1, 0.2, 0.9, 3],
  [0.5, 0.05, 1, 2],
];

function setUp(values: number[]) {
  const workspace = new Workspace(1 << 22);
  const store = (list: number[]) => {
    const array = workspace.allocate(list.length);
    array.set(list);
    return array;
  };
  const zeros = () => workspace.allocate(4);
  const mixture = new NormalMixture(workspace, {
    logWeight: store(weights.map(Math.log)),
    mean: store(means),
    precision: store(sds.map((sd) => sd ** -2)),
    logPrecision: store(sds.map((sd) => -2 * Math.log(sd))),
    gradientLogWeight: zeros(),
    gradientMean: zeros(),
    gradientLogPrecision: zeros(),
  });
  const map = new LinearMap(
    workspace,
    { value: store([2]), gradient: zeros() },
    [Float64Array.from(values, (x) => x / 2)],
    new Float64Array(values.length),
  );
  map.forward();
  return { mixture, map, store };
}

function logMixtureOf(term: (mean: number, sd: number) => number): number {
  const terms = weights.map((weight, l) => Math.log(weight) + term(means[l], sds[l]));
  const top = Math.max(...terms);
  return top + Math.log(terms.reduce((sum, value) => sum + Math.exp(value - top), 0));
}

test.each([1, 7, 8, 1003])("%i residuals, the first far out, have the mixture's log density", (length) => {
  const residuals = Array.from({ length }, (_, i) => (i === 0 ? -90 : 3 * Math.sin(i)));
  const { mixture, map } = setUp(residuals);
  const exact = residuals.reduce(
    (sum, x) => sum + logMixtureOf((mean, sd) => normal(mean, sd).logDensity(x)),
    0,
  );
  expect(Math.abs(mixture.residuals(map, 0)(true) / exact - 1)).toBeLessThan(1e-6);
  expect(map.gradient[0]).toBeCloseTo(93 / 4, 4);
  expect(mixture.components.gradientLogWeight.reduce((sum, share) => sum + share)).toBeCloseTo(length, 3);
});

test("a row's weight counts as repeating it, and the sum alone leaves the gradients as they are", () => {
  const [weighted, repeated] = [setUp([-1, 0.25, 2]), setUp([-1, -1, 0.25, 2, 2, 2])];
  weighted.mixture.residuals(weighted.map, 0.001, weighted.store([2, 1, 3, 0, 0, 0, 0, 0]))(false);
  const sum = repeated.mixture.residuals(repeated.map, 0.001)(true);
  expect(repeated.mixture.residualSum(repeated.map, 0.001)()).toBe(sum);
  expect(weighted.map.gradient[2]).toBeCloseTo(3 * repeated.map.gradient[5], 5);
  for (const key of ["gradientLogWeight", "gradientMean", "gradientLogPrecision"] as const) {
    weighted.mixture.components[key].forEach((found, l) =>
      expect(found).toBeCloseTo(repeated.mixture.components[key][l], 4),
    );
  }
});

test("intervals have their exact probability, however far out or narrow", () => {
  const lower = Float64Array.of(-Infinity, 0.3, -2, 0.2, 200, -Infinity, -301, -40);
  const upper = Float64Array.of(0.1, Infinity, 4, 0.2001, Infinity, -150, -300, Infinity);
  const { mixture, map } = setUp(Array.from(lower, () => 0));
  const { value, evaluate } = mixture.intervals(map, lower, upper);
  evaluate();
  value.forEach((found, i) => {
    expect(found).toBeCloseTo(
      logMixtureOf((mean, sd) => logIntervalProbability(normal(mean, sd), lower[i], upper[i])),
      7,
    );
  });
});

test("averaged over its deviate, a large Bernoulli group's value is its likelihood", () => {
  const predictors = Array.from({ length: 400 }, (_, i) => Math.sin(i));
  const events = Float64Array.from(predictors, (_, i) => Number(i % 3 > 0));
  const { mixture, map } = setUp(predictors);
  const estimate = {
    value: mixture.components.gradientMean,
    gradient: mixture.components.gradientLogPrecision,
  };
  const groups = mixture.groups(estimate, 1, {
    start: Int32Array.of(0, 400),
    events,
    trials: events.map(() => 1),
    predictor: map,
  });
  const integrate = (logTerm: (x: number) => number, step: number) =>
    Math.log(
      Array.from({ length: 1201 }, (_, i) => step * Math.exp(logTerm((i - 600) * step) + 280)).reduce(
        (sum, term) => sum + term,
      ),
    );
  const found = integrate((z) => {
    [estimate.value[0], groups.variance[0], groups.deviate[0]] = [0, 0.3, z];
    return groups.evaluate(false) + normal(0, 1).logDensity(z);
  }, 0.02);
  const exact = integrate(
    (b) =>
      predictors.reduce(
        (sum, x, i) => sum + events[i] * (x + b) - Math.log1p(Math.exp(x + b)),
        logMixtureOf((mean, sd) => normal(mean, sd).logDensity(b)),
      ),
    0.005,
  );
  expect(found).toBeCloseTo(exact, 8);
});
