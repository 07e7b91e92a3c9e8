import { CELLS_PER_BLOCK, Workspace, cellLikelihood, logMixture } from "@dsba/wasm-accel";
import fc from "fast-check";
import { expect, test } from "vitest";

const seeded = { seed: 1, numRuns: 200 };

function apply(name, values) {
  const workspace = new Workspace(1 << 16);
  const [x, result, second] = [0, 1, 2].map(() => workspace.allocate(values.length));
  x.set(values);
  workspace[name](x, result, second)();
  return name === "logGamma" ? [[...result], [...second]] : [...result];
}

const doubles = (min, max) => fc.array(fc.double({ min, max, noNaN: true }), { minLength: 1, maxLength: 9 });

test("exp and log agree with Math to the last digits", () => {
  fc.assert(
    fc.property(doubles(-700, 700), (x) => {
      apply("exp", x).forEach((y, i) => expect(Math.abs(y / Math.exp(x[i]) - 1)).toBeLessThan(1e-15));
    }),
    seeded,
  );
  fc.assert(
    fc.property(doubles(1e-300, 1e300), (x) => {
      apply("log", x).forEach((y, i) =>
        expect(Math.abs(y - Math.log(x[i]))).toBeLessThanOrEqual(1e-15 * Math.abs(y)),
      );
    }),
    seeded,
  );
});

test("exp and log keep zeros, infinities and NaN", () => {
  expect(apply("exp", [-Infinity, -800, 0, NaN])).toEqual([0, 0, 1, NaN]);
  expect(apply("log", [0, 1, Infinity, NaN])).toEqual([-Infinity, 0, Infinity, NaN]);
});

test("logGamma and digamma match their closed forms and recurrences", () => {
  const euler = 0.5772156649015329;
  const [value, slope] = apply("logGamma", [0.5, 1, 11]);
  [Math.log(Math.PI) / 2, 0, Math.log(3628800)].forEach((y, i) => expect(value[i]).toBeCloseTo(y, 12));
  [-euler - 2 * Math.LN2, -euler, 7381 / 2520 - euler].forEach((y, i) => expect(slope[i]).toBeCloseTo(y, 12));
  for (const x of [1e-8, 0.03, 2.7, 140, 5e4]) {
    const [[at, next], [psi, nextPsi]] = apply("logGamma", [x, x + 1]);
    expect(next - at).toBeCloseTo(Math.log(x), 9);
    expect((nextPsi - psi) * x).toBeCloseTo(1, 9);
  }
});

/** Normal components on cells, with the sums that the loops should return. */
function normalMixture(components, positions) {
  const workspace = new Workspace(1 << 18);
  const [a, b, c, gradientA, gradientB, gradientC] = Array.from({ length: 6 }, () =>
    workspace.allocate(components.length),
  );
  components.forEach(({ mean, sd }, l) => {
    [a[l], b[l], c[l]] = [-0.5 * (mean / sd) ** 2 - Math.log(sd), mean / sd ** 2, -0.5 / sd ** 2];
  });
  const t1 = Float64Array.from(positions);
  const cells = { t1, t2: t1.map((x) => x * x), count: t1.map((_, i) => 1 + (i % 3)) };
  const expected = { value: 0, each: [], mass: components.map(() => 0), pull: components.map(() => 0) };
  t1.forEach((x, i) => {
    const exponents = components.map(({ mean, sd }) => -0.5 * ((x - mean) / sd) ** 2 - Math.log(sd));
    const top = Math.max(...exponents);
    const logDensity = top + Math.log(exponents.reduce((sum, e) => sum + Math.exp(e - top), 0));
    expected.each.push(logDensity);
    expected.value += cells.count[i] * logDensity;
    exponents.forEach((e, l) => {
      const share = cells.count[i] * Math.exp(e - logDensity);
      expected.mass[l] += share;
      expected.pull[l] += share * x;
    });
  });
  const arrays = { a, b, c, gradientA, gradientB, gradientC };
  const starts = positions.map((_, i) => i).filter((i) => i % CELLS_PER_BLOCK === 0);
  return {
    arrays,
    expected,
    loop: cellLikelihood(workspace, arrays, cells, starts),
    each: logMixture(workspace, arrays, cells),
  };
}

test("the loops over cells match a plain sum for any mixture", () => {
  const hundredths = (min, max) => fc.integer({ min, max }).map((x) => x / 100);
  const component = fc.record({ mean: hundredths(-300, 300), sd: hundredths(30, 300) });
  const pairs = fc.array(fc.tuple(component, component), { minLength: 1, maxLength: 9 });
  fc.assert(
    fc.property(pairs, fc.array(hundredths(-300, 300), { minLength: 1, maxLength: 50 }), (components, x) => {
      const { arrays, expected, loop, each } = normalMixture(
        components.flat(),
        x.sort((p, q) => p - q),
      );
      expect(Math.abs(loop(true) - expected.value)).toBeLessThan(1e-4 * x.length);
      expected.mass.forEach((mass, l) => expect(arrays.gradientA[l]).toBeCloseTo(mass, 3));
      expected.pull.forEach((pull, l) => expect(arrays.gradientB[l]).toBeCloseTo(pull, 3));
      each().forEach((value, i) => expect(value).toBeCloseTo(expected.each[i], 10));
    }),
    seeded,
  );
});

test("narrow components far from zero lose no precision", () => {
  const positions = Array.from({ length: 64 }, (_, i) => 100 + (i - 32) / 1000);
  const { expected, loop } = normalMixture(
    [
      { mean: 99.99, sd: 0.01 },
      { mean: 100.02, sd: 0.005 },
    ],
    positions,
  );
  expect(loop(true)).toBeCloseTo(expected.value, 4);
});
