import { type FitOptions, type Observations, type Posterior, fit } from "@dsba/fit";
import { normal } from "@dsba/sba-core";
import { describe, expect, it } from "vitest";
import { TOLERANCE, measure, standardErrorsApart } from "./reference-cases";
import { normalValues, seededValues } from "./seeded-values";

const fitted = (observations: Observations, options: FitOptions = {}) =>
  fit(observations, { seed: 1, threads: 1, chains: 2, draws: 750, ...options });
const estimates = (posterior: Posterior, at: number[]) =>
  posterior.density(at).map(({ estimate }) => estimate);

describe("a change of units changes only the units of the result", () => {
  const kernels = [
    { kernel: "normal", ends: [-Infinity, Infinity], values: normalValues(60), at: [-1, 0, 1.5] },
    { kernel: "gamma", ends: [0, Infinity], values: seededValues(60, (r) => r.gamma(2)), at: [0.5, 2, 4] },
    { kernel: "beta", ends: [0, 1], values: seededValues(60, (r) => r.beta(2, 3)), at: [0.1, 0.4, 0.8] },
  ];

  it.each(kernels)("with the $kernel kernel", async ({ kernel, ends, values, at }) => {
    const inUnits = async (factor: number, shift: number) => {
      const move = (y: number) => shift + factor * y;
      const support = ends.map(move).join(":").replaceAll("Infinity", "inf");
      const posterior = await fitted(values.map(move), { kernel, support, draws: 500 });
      return at.map((y) => measure(posterior, (index) => factor * posterior.draw(index).density(move(y))));
    };
    const plain = await inUnits(1, 0);
    for (const [factor, shift] of [
      [1e-9, 0],
      [1e9, 0],
      [1, 1e9],
    ]) {
      (await inUnits(factor, shift)).forEach((density, i) => {
        expect(density.se / plain[i].value).toBeLessThan(0.03);
        expect(Math.abs(standardErrorsApart(density, plain[i]))).toBeLessThan(TOLERANCE);
      });
    }
  });
});

describe("a pile", () => {
  const claims = seededValues(1000, (random, i) => (i < 800 ? 0 : 100 * random.gamma(2)));

  it("of 800 zeros in 1,000 becomes a point mass with its share, and is named in the summary", async () => {
    const posterior = await fitted(claims, { chains: 4, draws: undefined });
    const { converged, pointMasses, notes } = posterior.summary();
    expect(converged).toBe(true);
    expect(pointMasses.map(({ value }) => value)).toEqual([0]);
    expect(pointMasses[0].estimate).toBeCloseTo(0.8, 2);
    expect(posterior.cdf([0])[0].estimate).toBeCloseTo(0.8, 2);
    expect(notes.join(" ")).toMatch(/point mass/);
  });

  it.each(["positive", "0:5000"])(
    "on a bound of %s is ruled out by a value censored there",
    async (support) => {
      const times = claims.slice(700);
      const values = [...times, ...Array.from({ length: 200 }, () => [0, null] as const)];
      const { pointMasses, effectiveSize, loo } = (await fitted(values, { support, draws: 300 })).summary();
      // With a flat prior, 100 zeros and 400 others give beta(101, 401), whose sd is 0.018.
      expect(pointMasses[0].estimate).toBeCloseTo(101 / 502, 2);
      expect(effectiveSize).toBe(500);
      const without = (await fitted(times, { support, draws: 300 })).loo();
      const shares = (zeros: number, others: number) =>
        zeros * Math.log(zeros / (zeros + others)) + others * Math.log(others / (zeros + others));
      expect(Math.abs(loo.elpd - without.elpd - shares(100, 400) + shares(100, 200))).toBeLessThan(2);
    },
  );

  it("respects a prescribed mean in every draw", async () => {
    const posterior = await fitted(claims, { mean: 42, draws: 200 });
    const { columns, length, row } = posterior.drawsTable();
    for (let index = 0; index < length; index++) {
      const cells = row(index);
      const named = (name: string) => cells.filter((_, i) => columns[i].startsWith(`${name}[`));
      const weights = [...named("weight"), ...named("pileWeight")];
      const mean = [...named("atom"), ...named("pile")].reduce((sum, y, l) => sum + y * weights[l], 0);
      expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 12);
      expect(Math.abs(mean / 42 - 1)).toBeLessThan(1e-12);
    }
  });

  it("of shares that are exactly 1 keeps its 44%", async () => {
    const posterior = await fitted(seededValues(500, (random, i) => (i < 220 ? 1 : random.beta(6, 2))));
    const [pile, ...others] = posterior.pointMasses();
    expect([posterior.record.model.kernel, pile.value, others]).toEqual(["beta", 1, []]);
    expect(pile.estimate).toBeCloseTo(0.44, 2);
  });
});

it("one value of 1e6 among 500 standard normal ones leaves the bulk's density within 10%", async () => {
  const values = normalValues(500);
  const at = [-1.5, -1, -0.5, 0, 0.5, 1, 1.5];
  const clean = estimates(await fitted(values), at);
  const posterior = await fit([...values, 1e6], { seed: 1, threads: 1, budget: 15 });
  estimates(posterior, at).forEach((density, i) =>
    expect(Math.abs(density / clean[i] - 1)).toBeLessThan(0.1),
  );
  expect(posterior.converged).toBe(true);
});

it("frequencies give the same fit as the expanded data", async () => {
  const values = [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22];
  const frequency = [1, 2, 4, 7, 9, 8, 5, 4, 6, 3, 2, 1];
  const expanded = values.flatMap((value, i) => Array<number>(frequency[i]).fill(value));
  const [counted, listed] = [
    await fitted({ values, frequency }, { draws: 100 }),
    await fitted(expanded, { draws: 100 }),
  ];
  expect(counted.density(values)).toEqual(listed.density(values));
});

it("survey weights undo oversampling, at Kish's effective size", async () => {
  // Equal samples from strata that hold 90% and 10% of the population.
  const values = seededValues(400, (random, i) => random.normal() + (i < 200 ? 0 : 8));
  const weights = values.map((_, i) => (i < 200 ? 45 : 5));
  const kish = (200 * 45 + 200 * 5) ** 2 / (200 * 45 ** 2 + 200 * 5 ** 2);
  const { estimate, lower, upper } = (await fitted({ values, weights })).cdf([4])[0];
  expect(Math.abs(estimate - 0.9)).toBeLessThan(0.01);
  expect(Math.abs((upper - lower) / (2 * 1.96 * Math.sqrt(0.09 / kish)) - 1)).toBeLessThan(0.15);
});

it.each([
  {
    support: "positive",
    values: seededValues(100, (r) => r.exponential()),
    upper: Infinity,
    outside: [-1, -1e-9],
  },
  {
    support: "unit",
    values: seededValues(100, (r) => r.beta(0.8, 0.8)),
    upper: 1,
    outside: [-1e-9, 1 + 1e-9],
  },
])(
  "the $support support is chosen, and no mass lies outside it",
  async ({ support, values, upper, outside }) => {
    const posterior = await fitted(values, { draws: 100 });
    expect(posterior.summary().model.support).toBe(support);
    expect(estimates(posterior, outside)).toEqual([0, 0]);
    expect(posterior.cdf([0])[0].upper).toBe(0);
    expect(posterior.probability(0, upper).lower).toBeCloseTo(1, 12);
    expect(posterior.sample(2000, { seed: 1 }).filter((y) => !(y >= 0 && y <= upper))).toHaveLength(0);
  },
);

it.each([300, 5000])("%i values rounded to half an sd give a smooth density, and no comb", async (size) => {
  const posterior = await fitted(
    normalValues(size).map((z) => Math.round(50 + 2 * z)),
    { draws: 400 },
  );
  const truth = normal(50, 2);
  const at = Array.from({ length: 13 }, (_, i) => 47 + i / 2);
  const ratios = estimates(posterior, at).map((density, i) => density / Math.exp(truth.logDensity(at[i])));
  for (let i = 1; i < at.length - 1; i++) {
    expect(Math.abs(ratios[i] - 1)).toBeLessThan(0.25);
    expect(Math.abs((2 * ratios[i]) / (ratios[i - 1] + ratios[i + 1]) - 1)).toBeLessThan(0.08);
  }
});
