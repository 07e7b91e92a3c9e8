import { pointwiseCriteria, totalCriteria } from "@dsba/mcmc";
import { createRandom } from "@dsba/random";
import { gamma, normal } from "@dsba/sba-core";
import { describe, expect, test } from "vitest";
import { compare, Posterior, type Observation } from "../src/index";
import { posteriorFrom, type Sketch } from "./hand-built-fit";

const SD = 20;
const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

function normalValues(length: number, seed = 1): number[] {
  const random = createRandom(seed);
  return Array.from({ length }, () => 500 + SD * random.normal());
}

/** The posterior of a normal's mean, with a flat prior and a known sd, at evenly spaced probabilities. */
function conjugateDraws(values: readonly number[], pileWeights?: number[], length = 1000): Sketch[] {
  const law = normal(sum(values) / values.length, SD / Math.sqrt(values.length));
  return Array.from({ length }, (_, i) => ({
    components: [[1, law.quantile((i + 0.5) / length), SD ** 2]],
    pileWeights,
  }));
}

/** Exact leave-one-out log predictive densities for that model. */
function exactLoo(values: readonly number[]): number[] {
  const [total, others] = [sum(values), values.length - 1];
  return values.map((y) => normal((total - y) / others, SD * Math.sqrt(1 + 1 / others)).logDensity(y));
}

const NORMAL = { kernel: "normal" } as const;
const repeated = (sketch: Sketch) => Array.from({ length: 4 }, () => sketch);

describe("leave-one-out", () => {
  test("gives an influential value the Pareto k of all the draws, not of the thinned ones", async () => {
    const values = [...normalValues(199), 500 + 12 * SD];
    const draws = conjugateDraws(values, undefined, 4000);
    // Thinning keeps draws 2, 6, 10, …, and so misses each of these, in which the last value is far less likely.
    for (let i = 0; i < 40; i++)
      draws[100 * i] = { components: [[1, 500 - 8 * Math.log(40 / (i + 0.5)), SD ** 2]] };
    const posterior = await posteriorFrom(values, { ...NORMAL, piles: [] }, draws);
    const [usual, thinned, all] = [undefined, 1000, 4000].map((maxDraws) =>
      Number(posterior.pointwiseLoo({ maxDraws }).paretoK.at(-1)),
    );
    expect(thinned).toBeLessThan(0.7);
    expect(all).toBeGreaterThan(0.7);
    expect(usual).toBeCloseTo(all, 10);
  });

  test.each([60, 5000, 200_000])(
    "matches the exact answer for a normal mean, with %i observations",
    async (size) => {
      const values = normalValues(size);
      const posterior = await posteriorFrom(values, NORMAL, conjugateDraws(values));
      const exact = exactLoo(values);
      const { elpd, se, p, waic, lpml } = posterior.loo();
      // Past 65,535 values, neighbours share a cell.
      const tolerance = size > 65_535 ? 0.2 : 0.03;
      for (const estimate of [elpd, waic.elpd, lpml])
        expect(Math.abs(estimate - sum(exact))).toBeLessThan(tolerance);
      const mean = sum(exact) / size;
      const variance = sum(exact.map((term) => (term - mean) ** 2)) / (size - 1);
      expect(se / Math.sqrt(size * variance)).toBeCloseTo(1, 2);
      expect(p).toBeCloseTo(1, 0);
    },
  );

  test("interpolation agrees with evaluating every value of a spiky density with an outlier", async () => {
    const random = createRandom(3);
    const values = Array.from(
      { length: 3000 },
      (_, i) => random.normal() * (i % 3 ? 1 : 0.02) + (i % 3 ? 0 : 0.7),
    );
    values.push(9);
    const sketches = Array.from({ length: 200 }, (): Sketch => {
      const spike = 0.33 + 0.01 * random.normal();
      return {
        components: [
          [1 - spike, 0.02 * random.normal(), Math.exp(0.04 * random.normal())],
          [spike, 0.7 + 0.001 * random.normal(), 0.0004],
        ],
      };
    });
    const posterior = await posteriorFrom(values, NORMAL, sketches);
    const draws = sketches.map((_, index) => posterior.draw(index));
    const each = values
      .sort((a, b) => a - b)
      .map((y) => pointwiseCriteria(Float64Array.from(draws, (draw) => Math.log(draw.density(y)))));
    const { elpd, paretoK } = posterior.pointwiseLoo();
    expect(Math.max(...each.map(({ elpdLoo }, i) => Math.abs(elpdLoo - elpd[i])))).toBeLessThan(2e-3);
    expect(Math.abs(posterior.loo().elpd - totalCriteria(each).loo.elpd)).toBeLessThan(0.05);
    expect(paretoK[3000]).toBeCloseTo(each[3000].paretoK, 6);
    expect(posterior.loo().highParetoK).toBe(totalCriteria(each).loo.highParetoK);
  });

  test("censored values and point masses score their probabilities", async () => {
    const data: Observation[] = [0, 0, 0, 1.3, 2.9, [4, null], [1, 2]];
    const sketch: Sketch = { components: [[1, 2, 1]], pileWeights: [0.25] };
    const posterior = await posteriorFrom(data, { kernel: "gamma", piles: [0] }, repeated(sketch));
    const logRest =
      4 * Math.log(0.75) - (1.3 + 2.9) / 2 - 2 * Math.LN2 - 2 + Math.log(Math.exp(-0.5) - Math.exp(-1));
    expect(posterior.loo().elpd).toBeCloseTo(3 * Math.log(0.25) + logRest, 10);
    expect(posterior.loo().highParetoK).toBe(0);
  });

  test("rounded values score their intervals, whether spread or censored, and beside a singular bound", async () => {
    const values = [0, 0, 0, 0.5, 0.5, 1, 1.5, 1.5, 4];
    const law = gamma(0.6, 0.6 / 2);
    const exact = sum(values.map((y) => Math.log((law.cdf(y + 0.25) - law.cdf(y - 0.25)) / 0.5)));
    const fitWith = (rounding: "spread" | "censored") =>
      posteriorFrom(
        values,
        { kernel: "gamma", resolution: 0.5, rounding, piles: [] },
        repeated({ components: [[1, 2, 0.6]] }),
      );
    const [spread, censored] = [await fitWith("spread"), await fitWith("censored")];
    expect(censored.loo().elpd).toBeCloseTo(exact, 10);
    expect(Math.abs(spread.loo().elpd - exact)).toBeLessThan(0.005);
    expect(compare([spread, censored])[1].seDiff).toBeLessThan(0.005);
  });
});

test("held-out values are scored by the posterior predictive density", async () => {
  const values = normalValues(60);
  const posterior = await posteriorFrom(values, NORMAL, conjugateDraws(values));
  const predictive = normal(sum(values) / 60, SD * Math.sqrt(1 + 1 / 60));
  const [low, high] = [predictive.logDensity(470), predictive.logDensity(505)];
  const score = await posterior.score([470, null, 505]);
  expect(score).toMatchObject({ observations: 2, skipped: 1 });
  expect(score.total).toBeCloseTo(low + high, 3);
  expect(score.mean).toBeCloseTo((low + high) / 2, 3);
  expect(score.se).toBeCloseTo(Math.abs(low - high), 3);
});

describe("compare", () => {
  const values = normalValues(80);
  const asGamma = repeated({ components: [[1, 490, 300]] });

  test("ranks fits on different supports, with the standard error of paired differences", async () => {
    const worse = await posteriorFrom(values, { kernel: "gamma", support: "-inf:980" }, asGamma);
    const better = await posteriorFrom(values, NORMAL, conjugateDraws(values));
    const differences = exactLoo(values).map(
      (term, i) => gamma(300, 300 / 490).logDensity(980 - values[i]) - term,
    );
    const table = compare([worse, better], ["gamma", "normal"]);
    expect(table[0]).toMatchObject({ name: "normal", index: 1, elpdDiff: 0, seDiff: 0 });
    expect(table[0].elpd).toBeCloseTo(better.loo().elpd, 9);
    expect(table[1].elpdDiff).toBeCloseTo(sum(differences), 1);
    const squares = sum(differences.map((term) => (term - sum(differences) / 80) ** 2));
    expect(table[1].seDiff).toBeCloseTo(Math.sqrt((80 * squares) / 79), 1);
  });

  test("refuses other data, weights or resolution", async () => {
    const draws = conjugateDraws(values, undefined, 4);
    const base = await posteriorFrom(values, NORMAL, draws);
    const fewer = await posteriorFrom(values.slice(1), NORMAL, draws);
    const weighted = await posteriorFrom({ values, weights: values }, NORMAL, draws);
    const rounded = await posteriorFrom(values, { ...NORMAL, resolution: 0.1 }, draws);
    expect(() => compare([base, fewer])).toThrow(/different data or weights/);
    expect(() => compare([base, weighted])).toThrow(/different data or weights/);
    expect(() => compare([base, rounded])).toThrow(/different resolutions, 0 and 0.1/);
    expect(() => compare([base])).toThrow(/at least 2/);
  });

  test("puts a point mass on the density scale with the resolution, and refuses without one", async () => {
    const fits = (data: number[], resolution: number) =>
      Promise.all([
        posteriorFrom(data, { ...NORMAL, resolution, piles: [data[0]] }, conjugateDraws(values, [0.2], 4)),
        posteriorFrom(data, { ...NORMAL, resolution, piles: [] }, conjugateDraws(values, undefined, 4)),
      ]);
    const [piled, smooth] = await fits([500.5, 500.5, 500.5, 480, 491, 520.5], 0.5);
    const row = compare([piled, smooth]).find(({ index }) => index === 0);
    expect(row?.elpd).toBeCloseTo(piled.loo().elpd - 3 * Math.log(0.5), 10);
    const exact = await fits(values, 0);
    expect(() => compare(exact)).toThrow(/point mass at .* cannot be compared with a density/);
  });
});

describe("the summary and the draws table", () => {
  const values = [...normalValues(30), 0, 0, 0];
  // Each draw has mean 0.1·0 + 0.9·(0.25·(θ − 3d) + 0.75·(θ + d)) = 450.0001.
  const sketches = [5, 6, 7, 8].map((d): Sketch => {
    const root = 450.0001 / 0.9;
    return {
      components: [
        [0.25, root - 3 * d, 100],
        [0.75, root + d, 400],
      ],
      pileWeights: [0.1],
    };
  });
  const build = () => posteriorFrom(values, { ...NORMAL, mean: 450.0001, piles: [0] }, sketches);

  test("the summary gives a fixed mean as given, the worst diagnostics, and every note", async () => {
    const posterior = await build();
    const summary = posterior.summary();
    expect(summary).toMatchObject({
      converged: true,
      observations: 33,
      skipped: 0,
      seed: 7,
      mean: { estimate: 450.0001, lower: 450.0001, upper: 450.0001, fixed: true },
      diagnostics: { rhat: 1.004, essBulk: 700, essTail: 500, divergences: 1 },
      pointMasses: [{ value: 0, estimate: 0.1 }],
      waic: -2 * posterior.loo().waic.elpd,
    });
    expect(summary.notes.slice(0, -1)).toEqual([...posterior.record.notes, "a note on the run"]);
    expect(summary.notes.at(-1)).toMatch(/Pareto k/);
    expect(summary).not.toHaveProperty("logEvidence");

    const evidence = {
      logEvidence: -12,
      se: 0.1,
      depthProbability: [0.4, 0.6],
      depthProbabilitySe: [0.01, 0.01],
    };
    const random = new Posterior({ ...posterior.record, evidence }, posterior.kernel).summary();
    expect(random).toMatchObject({ logEvidence: -12, logEvidenceSe: 0.1, depthProbability: [0.4, 0.6] });
  });

  test("each row of the table is in the data's units and recomputes the mean", async () => {
    const posterior = await build();
    const table = posterior.drawsTable({ density: [500] });
    const row = Object.fromEntries(table.row(2).map((value, i) => [table.columns[i], value]));
    expect(table.columns.join()).toBe(
      ".chain,.iteration,.draw,mean,logLikelihood,atom[1],atom[2],weight[1],weight[2]," +
        "dispersion[1],dispersion[2],pile[1],pileWeight[1],density[1]",
    );
    expect(row).toMatchObject({
      ".chain": 2,
      ".iteration": 1,
      ".draw": 3,
      mean: 450.0001,
      logLikelihood: -2,
    });
    const mean =
      row["atom[1]"] * row["weight[1]"] +
      row["atom[2]"] * row["weight[2]"] +
      row["pile[1]"] * row["pileWeight[1]"];
    expect(Math.abs(mean / 450.0001 - 1)).toBeLessThan(1e-12);
    expect(row["dispersion[2]"]).toBeCloseTo(400, 9);
    expect(row["density[1]"]).toBeCloseTo(posterior.draw(2).density(500), 14);
  });
});
