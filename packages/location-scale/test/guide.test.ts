import { createRandom } from "@dsba/random";
import { describe, expect, it } from "vitest";
import { MixturePosterior, guidePoints, initialCuts, mergeCells, priorDraws } from "../src";
import { cellsAt, dataOf, gradientError, kernels, modelOf, place, posteriorAt } from "./examples";

describe.each(kernels)("guide points under the $name kernel", (kernel) => {
  const random = createRandom(1);
  const sample = Array.from({ length: 3000 }, () => place(kernel, 0.8 * random.normal()));
  const fine = cellsAt(kernel, sample, (i) => 1 + (i % 3));
  const data = { ...dataOf(kernel, {}), cells: mergeCells(fine, initialCuts(kernel, fine)) };
  const model = modelOf(kernel);
  const draws = priorDraws(model, data.piles, 40, random);
  const guide = guidePoints(kernel, data.cells, draws);

  it("are fewer than the cells, with the same count", () => {
    expect(guide.count.length).toBeLessThan(data.cells.count.length / 2);
    expect(guide.count.reduce((sum, n) => sum + n)).toBeCloseTo(6000, 8);
  });

  it.each([1, 2, 3])("leave the density as it is, and give its gradient, at position %d", (seed) => {
    const { target: plain, position, gradient } = posteriorAt(model, data, seed);
    const target = new MixturePosterior(model, data, guide);
    expect(gradientError({ target, position, gradient })).toBeLessThan(1e-3);

    const withValue = new Float64Array(gradient.length);
    const value = target.logDensity(position, withValue, 1);
    expect(withValue).toEqual(gradient);
    expect(plain.logDensity(position, withValue, 1)).toBe(value);
    expect(withValue).not.toEqual(gradient);
  });

  it("are not made for few cells", () => {
    expect(
      guidePoints(
        kernel,
        cellsAt(kernel, sample.slice(0, 100), () => 1),
        draws,
      ),
    ).toBeUndefined();
  });
});
