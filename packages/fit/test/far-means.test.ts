import {
  fit,
  prepare,
  priorDistribution,
  priorProblem,
  type MixtureDistribution,
  type PrepareOptions,
} from "@dsba/fit";
import { describe, expect, test } from "vitest";
import { normalValues } from "./seeded-values";

const normals = normalValues(500);

/** Each draw's `mean`, and the columns of each of its vectors. */
function drawsOf(distribution: MixtureDistribution) {
  const { columns, length, row } = distribution.drawsTable();
  return Array.from({ length }, (_, index) => {
    const cells = row(index);
    const named = (name: string) => cells.filter((_, i) => columns[i].startsWith(`${name}[`));
    return { mean: cells[columns.indexOf("mean")], named };
  });
}

describe("a prior whose root lies far out in the base law", () => {
  const tight = [...Array<number>(400).fill(0), ...normals.map((z) => 100 + z)];
  test.each<[string, number[], PrepareOptions]>([
    ["beside an outlier of 1e6", [...normals, 1e6], {}],
    ["beside an outlier of -1e12", [...normals, -1e12], { variant: "general", depth: 2 }],
    ["beside a pile of zeros", tight, { variant: "location" }],
    [
      "on a mirrored half-line",
      normals.map((z) => z - 10),
      { support: "-inf:0", base: "normal(-10, 1)", mean: -90 },
    ],
  ])("has draws with the right mean, %s", async (_, values, options) => {
    const prior = priorDistribution((await prepare(values, options)).problem, { draws: 100, seed: 1 });
    for (const { mean, named } of drawsOf(prior)) {
      const weights = [...named("weight"), ...named("pileWeight")];
      const places = [...named("atom"), ...named("pile")];
      const size = Math.max(...places.map(Math.abs));
      expect(named("atom")).toEqual(named("atom").sort((a, b) => a - b));
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
      expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 9);
      expect(places.reduce((sum, y, l) => sum + y * weights[l], -mean) / size).toBeCloseTo(0, 9);
    }
    expect(prior.sd().estimate).toBeGreaterThan(0);
  });

  test("has its outer atom an exponential step beyond the root, as a logistic's tail implies", async () => {
    const { problem } = await priorProblem({ mean: 5000, base: "logistic(0, 2)", depth: 1 });
    const draws = drawsOf(priorDistribution(problem, { draws: 2000, seed: 1 }));
    const step = draws.reduce((sum, { named }) => sum + named("atom")[1] - 5000, 0) / 2000;
    expect(Math.abs(step - 2)).toBeLessThan((4 * 2) / Math.sqrt(2000));
  });
});

describe("a fit that the sampler cannot start", () => {
  test("is refused with the size of the conflict, if its mean is in the wrong units", async () => {
    await expect(fit(normals, { mean: 1000 })).rejects.toThrow(
      /a mean of 1000 is too far from .* 2\d000 standard errors from the data's own mean .* check the units/,
    );
  });

  test("is refused if its base law is nowhere near the data", async () => {
    await expect(fit(normals, { base: "normal(600, 1)" })).rejects.toThrow(
      /too far from 600, where the base/,
    );
  });
});
