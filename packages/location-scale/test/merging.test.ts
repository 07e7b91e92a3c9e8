import { createRandom } from "@dsba/random";
import { describe, expect, it } from "vitest";
import {
  type Cells,
  MergingError,
  drawLogDensity,
  everyCell,
  initialCuts,
  mergeCells,
  priorDraws,
} from "../src";
import { cellsAt, dataOf, kernels, modelOf, place } from "./examples";

describe.each(kernels)("merging cells under the $name kernel", (kernel) => {
  const random = createRandom(1);
  const sample = Array.from({ length: 3000 }, () => place(kernel, 0.8 * random.normal()));
  const fine = cellsAt(kernel, sample, (i) => 1 + (i % 3));
  const draws = priorDraws(modelOf(kernel), dataOf(kernel, {}).piles, 20, random);
  const logLikelihoods = (cells: Cells) => {
    const logDensity = drawLogDensity(kernel, draws, cells);
    return Array.from(draws.mean, (_, draw) =>
      logDensity(draw).reduce((sum, value, i) => sum + cells.count[i] * value, 0),
    );
  };
  const losses = (cuts: readonly number[]) => {
    const merged = logLikelihoods(mergeCells(fine, cuts));
    return logLikelihoods(fine).map((exact, draw) => exact - merged[draw]);
  };
  const sd = (values: number[]) => {
    const mean = values.reduce((sum, x) => sum + x) / values.length;
    return Math.sqrt(values.reduce((sum, x) => sum + (x - mean) ** 2, 0) / (values.length - 1));
  };

  it("keeps the count and the totals of both statistics", () => {
    const merged = mergeCells(fine, initialCuts(kernel, fine));
    expect(merged.count.length).toBeLessThan(400);
    expect(merged.count.reduce((sum, n) => sum + n)).toBe(6000);
    for (const key of ["position", "t1", "t2"] as const) {
      const total = (cells: Cells) => cells[key].reduce((sum, value, i) => sum + value * cells.count[i], 0);
      expect(total(merged)).toBeCloseTo(total(fine), 8);
    }
  });

  it("changes nothing when every cell is its own run", () => {
    expect(mergeCells(fine, everyCell(fine))).toEqual(fine);
  });

  it("gives a lower bound on the likelihood, and measures the loss's sd", () => {
    const cuts = [0, 100, 1000, 1500, 2900, 3000];
    expect(Math.min(...losses(cuts))).toBeGreaterThan(0);
    expect(new MergingError(kernel, fine, draws).measure(cuts).total).toBeCloseTo(sd(losses(cuts)), 6);
  });

  it("refines until the loss's sd is within the tolerance", () => {
    const error = new MergingError(kernel, fine, draws);
    const [coarse, close] = [error.refine(1), error.refine(0.01)];
    expect(sd(losses(coarse))).toBeLessThanOrEqual(1);
    expect(sd(losses(close))).toBeLessThanOrEqual(0.01);
    expect(close.length).toBeGreaterThan(coarse.length);
    expect(close.length).toBeLessThan(1500);
  });
});
