import { gammaKernel } from "@dsba/kernels";
import { beta, gamma, InputError, normal } from "@dsba/sba-core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MixtureDistribution, priorDistribution, priorProblem, type CurvePoint } from "../src/index";
import { distributionFrom, mixturesFrom, type KernelName, type Sketch } from "./hand-built-fit";

const single = (atom: number, dispersion: number, pileWeights?: number[]): Sketch => ({
  components: [[1, atom, dispersion]],
  pileWeights,
});
const estimates = (curve: CurvePoint[]) => curve.map(({ estimate }) => estimate);
const near = (values: number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));
const steps = (from: number, to: number, n: number) =>
  Array.from({ length: n }, (_, i) => from + ((to - from) * i) / (n - 1));

describe("estimates and bands", () => {
  // Draw i is N(100 + 10·i/100, 10²), in a shuffled order.
  const shifted = distributionFrom(
    "normal",
    steps(0, 100, 101).map((i) => single(((i * 37) % 101) / 100, 1)),
    { origin: 100, scale: 10 },
  );

  test("a band is the mean and the type-7 quantiles across draws", () => {
    expect(shifted.mean()).toEqual({
      estimate: near([105])[0],
      lower: near([100.25])[0],
      upper: near([109.75])[0],
    });
    const [median] = shifted.quantile(0.5, { level: 0.5 });
    expect([median.estimate, median.lower, median.upper]).toEqual(near([105, 102.5, 107.5]));
    const densities = steps(100, 110, 101).map((mean) => Math.exp(normal(mean, 10).logDensity(130)));
    const [density] = shifted.density([130], { level: 0.9 });
    const mean = densities.reduce((sum, value) => sum + value) / 101;
    expect([density.estimate, density.lower, density.upper]).toEqual(
      near([mean, densities[5], densities[95]], 14),
    );
  });

  test("points come back in the order asked, across blocks", () => {
    const at = steps(150, 50, 6000);
    const curve = shifted.density(at);
    expect(curve.map((point) => point.at)).toEqual(at);
    expect(curve[5990]).toEqual(shifted.density(at[5990])[0]);
  });

  test("a functional sees every draw, or an evenly spaced subset", () => {
    expect(shifted.functional((draw) => draw.index).estimate).toBe(50);
    const seen: number[] = [];
    shifted.functional((draw) => seen.push(draw.index), { maxDraws: 4 });
    expect(seen).toEqual([12, 37, 63, 88]);
  });

  test("bad requests are refused", () => {
    expect(() => shifted.density([1], { level: 95 })).toThrow(/level is 95/);
    expect(() => shifted.density([1, NaN])).toThrow(/point 2 is NaN/);
    expect(() => shifted.quantile([90])).toThrow(/probability is 90/);
    expect(() => shifted.probability(2, 1)).toThrow(InputError);
    expect(() => shifted.draw(101)).toThrow(/from 0 to 100/);
    expect(() => shifted.sample(1e12)).toThrow(InputError);
    expect(() => shifted.sample(1, { seed: -1 })).toThrow(InputError);
  });
});

describe("a half-line that opens to the left", () => {
  // Y = 5 − E, with E exponential of mean 2.
  const mirrored = distributionFrom("gamma", [single(1, 1)], { origin: 5, scale: -2 });

  test("tails, quantiles and moments are mirrored", () => {
    expect(mirrored.support).toEqual([-Infinity, 5]);
    expect(estimates(mirrored.cdf([-Infinity, 1, 5, 6]))).toEqual(near([0, Math.exp(-2), 1, 1]));
    expect(estimates(mirrored.quantile([0, 0.1, 0.9, 1]))).toEqual([
      -Infinity,
      ...near([5 + 2 * Math.log(0.1), 5 + 2 * Math.log(0.9), 5]),
    ]);
    const moments = [mirrored.mean(), mirrored.sd(), mirrored.skewness()].map(({ estimate }) => estimate);
    expect(moments).toEqual(near([3, 2, -2]));
    expect(mirrored.expectedShortfall(0.1, { tail: "lower" }).estimate).toBeCloseTo(3 + 2 * Math.log(0.1), 9);
    expect(mirrored.probability(1, 3).estimate).toBeCloseTo(Math.exp(-1) - Math.exp(-2), 12);
  });

  test("the density is empty on the bound and 0 beyond it", () => {
    expect(estimates(mirrored.density([3, 5, 6, -Infinity]))).toEqual([
      ...near([Math.exp(-1) / 2]),
      NaN,
      0,
      0,
    ]);
  });
});

describe("point masses", () => {
  // 0 with probability 0.3, 1000 with probability 0.1, and otherwise exponential with mean 2.
  const claims = distributionFrom("gamma", [single(1, 1, [0.3, 0.1])], { origin: 0, scale: 2 }, [0, 1000]);

  test("the cdf jumps, the density describes the rest, and quantiles land on the jumps", () => {
    const below = 0.3 + 0.6 * (1 - Math.exp(-1));
    expect(estimates(claims.cdf([-1, 0, 2, 999, 1000]))).toEqual(near([0, 0.3, below, 0.9, 1]));
    expect(estimates(claims.survival([-1, 0, 999, 1000]))).toEqual(near([1, 0.7, 0.1, 0]));
    expect(claims.density(2)[0].estimate).toBeCloseTo(0.3 * Math.exp(-1), 12);
    expect(estimates(claims.quantile([0.1, 0.3, below, 0.95]))).toEqual([0, 0, ...near([2]), 1000]);
    expect(claims.probability(-1, 0).estimate).toBeCloseTo(0.3, 12);
    expect(claims.pointMasses().map(({ value, estimate }) => [value, estimate])).toEqual([
      [0, 0.3],
      [1000, 0.1],
    ]);
  });

  test("moments and shortfall count them", () => {
    expect(claims.sd().estimate).toBeCloseTo(Math.sqrt(0.6 * 8 + 1e5 - 101.2 ** 2), 9);
    expect(claims.expectedShortfall(0.2).estimate).toBeCloseTo(101.2 / 0.8, 9);
    expect(claims.expectedShortfall(0.95).estimate).toBeCloseTo(1000, 9);
  });

  test("a seeded sample has their shares and the density's mean", () => {
    const values = claims.sample(20_000, { seed: 1 });
    expect(claims.sample(20_000, { seed: 1 })).toEqual(values);
    const rest = values.filter((y) => y !== 0 && y !== 1000);
    expect(Math.abs(values.filter((y) => y === 0).length - 6000)).toBeLessThan(4 * Math.sqrt(20_000 * 0.21));
    expect(Math.abs(rest.reduce((sum, y) => sum + y) / rest.length - 2)).toBeLessThan(8 / Math.sqrt(12_000));
  });

  test("the plotting range starts at the bound and leaves out the far one", () => {
    const [lower, upper] = claims.range();
    expect(lower).toBe(0);
    expect(upper).toBeGreaterThan(8);
    expect(upper).toBeLessThan(15);
    expect(estimates(claims.density(claims.grid(50))).every((value) => value > 0)).toBe(true);
  });
});

describe("tails", () => {
  test("the hazard stays finite where density and survival underflow", () => {
    const exponential = distributionFrom("gamma", [single(2, 1)]);
    expect(estimates(exponential.hazard([-1, 0, 1, 5000]))).toEqual([0, NaN, ...near([0.5, 0.5])]);
    expect(estimates(distributionFrom("beta", [single(0.5, 2)]).hazard([0.75, 1, 2]))).toEqual([
      ...near([4]),
      NaN,
      NaN,
    ]);
  });

  test("the normal's expected shortfall is φ(z) / (1 − p)", () => {
    expect(distributionFrom("normal", [single(0, 1)]).expectedShortfall(0.975).estimate).toBeCloseTo(
      2.337802792,
      8,
    );
  });

  test("a quantile is found from any start in the valley between two spikes", () => {
    const components = [
      [0.5, -0.3, 1e-4],
      [0.5, 0.3, 1e-4],
    ] as const;
    const draw = distributionFrom("normal", [{ components }]).draw(0);
    for (const start of steps(-1, 1, 201)) {
      expect([draw.quantile(0.25, start), draw.quantile(0.75, start)]).toEqual(near([-0.3, 0.3]));
    }
  });

  const lawOf = {
    normal: (atom: number, phi: number) => normal(atom, Math.sqrt(phi)),
    gamma: (atom: number, phi: number) => gamma(phi, phi / atom),
    beta: (atom: number, phi: number) => beta(atom * phi, (1 - atom) * phi),
  };
  const uniform = (min: number, max: number) =>
    fc.integer({ min: 0, max: 1e6 }).map((k) => min + ((max - min) * k) / 1e6);
  const component = fc.tuple(uniform(-8, 0), uniform(0.02, 0.98), uniform(-1, 13));

  test.each<KernelName>(["normal", "gamma", "beta"])(
    "the %s mixture's cdf on a grid matches its components', and quantiles invert it",
    (kernel) => {
      const property = fc.property(fc.array(component, { minLength: 1, maxLength: 6 }), (raw) => {
        const total = raw.reduce((sum, [logWeight]) => sum + Math.exp(logWeight), 0);
        const components = raw.map(
          ([logWeight, atom, logPrecision]) =>
            [
              Math.exp(logWeight) / total,
              atom,
              Math.exp(kernel === "normal" ? -logPrecision : logPrecision),
            ] as const,
        );
        const distribution = distributionFrom(kernel, [{ components }]);
        const at = steps(-0.2, 1.2, 141);
        for (const tail of ["cdf", "survival"] as const) {
          const exact = (y: number) =>
            components.reduce((sum, [w, ...rest]) => sum + w * lawOf[kernel](...rest)[tail](y), 0);
          for (const { at: y, estimate } of distribution[tail](at)) {
            expect(Math.abs(estimate - exact(y))).toBeLessThan(Math.min(1e-6, 1e-4 * exact(y) + 1e-250));
          }
        }
        const [{ estimate: q }] = distribution.quantile(0.3);
        if (q < 0.999) expect(distribution.draw(0).cdf(q)).toBeCloseTo(0.3, 8);
      });
      fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
    },
  );
});

test("moments of a beta mixture match sums over its density, and a contributed kernel's match the closed form", () => {
  const components = [
    [0.7, 0.2, 20],
    [0.3, 0.6, 12],
  ] as const;
  const shares = distributionFrom("beta", [{ components }]);
  const curve = shares.density(steps(0.0005, 0.9995, 1000));
  const moment = (k: number) =>
    curve.reduce((sum, { at, estimate }) => sum + (estimate * (at - 0.32) ** k) / 1000, 0);
  expect(shares.sd().estimate).toBeCloseTo(Math.sqrt(moment(2)), 7);
  expect(shares.skewness().estimate).toBeCloseTo(moment(3) / moment(2) ** 1.5, 7);

  const builtIn = mixturesFrom("gamma", [{ components }]);
  const contributed = new MixtureDistribution({ ...builtIn, kernel: { ...gammaKernel, name: "copy" } });
  expect(contributed.skewness().estimate).toBeCloseTo(
    new MixtureDistribution(builtIn).skewness().estimate,
    6,
  );
});

test("two equal normals are bimodal only beyond two sd apart, and a ripple is not a mode", () => {
  const pair = (gap: number, weight = 0.5): Sketch => ({
    components: [
      [1 - weight, 0, 1],
      [weight, gap, 1],
    ],
  });
  const distribution = distributionFrom("normal", [pair(1.9), pair(2.1), pair(8, 0.05), pair(8, 0.002)]);
  expect(distribution.modes()).toEqual([
    { modes: 1, probability: 0.5 },
    { modes: 2, probability: 0.5 },
  ]);
  expect(distribution.modes({ minMass: 0.001 })[1].probability).toBe(0.75);
  expect(distributionFrom("beta", [single(0.5, 1)]).modes()).toEqual([{ modes: 2, probability: 1 }]);
});

test("prior draws keep a fixed mean, and mix depths by their weights", async () => {
  const { problem } = await priorProblem({
    mean: 3,
    kernel: "gamma",
    depth: { min: 1, max: 2, weights: [1, 3] },
  });
  const prior = priorDistribution(problem, { draws: 800, seed: 2 });
  const shallow = prior.functional((draw) => Number(draw.depth === 1)).estimate;
  expect(Math.abs(shallow - 0.25)).toBeLessThan(4 * Math.sqrt((0.25 * 0.75) / 800));
  for (let index = 0; index < 800; index += 40) {
    const { atoms, weights, depth } = prior.draw(index);
    expect(atoms).toHaveLength(depth === 1 ? 2 : 4);
    expect(atoms.reduce((sum, atom, l) => sum + atom * weights[l], 0)).toBeCloseTo(3, 11);
  }
  expect(prior.drawsTable().columns).toContain("depth");
});
