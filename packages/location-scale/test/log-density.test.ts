import { normalKernel } from "@dsba/kernels";
import { gamma, normal } from "@dsba/sba-core";
import { describe, expect, it } from "vitest";
import { dataOf, intervals, kernels, modelOf, piles, posteriorAt, values, variants } from "./examples";
import { naiveLogLikelihood } from "./naive-likelihood";

describe("the log density", () => {
  const pairs = kernels.flatMap((kernel) => variants.map((variant) => ({ kernel, variant })));
  it.each(pairs)(
    "has the naive likelihood for the $kernel.name kernel and $variant variant",
    ({ kernel, variant }) => {
      const data = dataOf(kernel, { values, intervals, piles });
      for (const seed of [1, 2, 3]) {
        const { target, position, gradient } = posteriorAt(
          modelOf(kernel, { variant, depth: 3 }),
          data,
          seed,
        );
        target.logDensity(position, gradient, 1);
        expect(target.logLikelihood / naiveLogLikelihood(target.mixture, data)).toBeCloseTo(1, 6);
      }
    },
  );

  it("is the prior's plus the power times the likelihood", () => {
    const model = modelOf(normalKernel);
    const { target, position, gradient } = posteriorAt(model, dataOf(normalKernel, { values, intervals }), 1);
    const prior = posteriorAt(model, dataOf(normalKernel, {}), 1).target.logDensity(position, gradient, 1);
    expect(target.logDensity(position, gradient, 0.3)).toBeCloseTo(prior + 0.3 * target.logLikelihood, 10);
  });

  it("is, with no data, the prior of the mean, atoms and variances times the Jacobian, up to a constant", () => {
    const [mean, base, dispersion] = [normal(0.2, 0.5), normal(0, 1.5), gamma(3, 2)];
    const model = modelOf(normalKernel, { depth: 1, variant: "location", mean, base, dispersion });
    const gaps = [1, 2, 3, 4].map((seed) => {
      const { target, position, gradient } = posteriorAt(model, dataOf(normalKernel, {}), seed);
      const parameters = (at: Float64Array) => {
        target.mixture.forward(at);
        const { components, root } = target.mixture;
        return [root.mean, ...components.mean, 1 / components.precision[0]];
      };
      const [root, left, right, variance] = parameters(position);
      const jacobian = Array.from(position, (x, i) => {
        const [up, down] = [1e-6, -1e-6].map((step) => parameters(position.with(i, x + step)));
        return up.map((value, k) => (value - down[k]) / 2e-6);
      });
      const atoms =
        base.logDensity(left) - base.logCdf(root) + base.logDensity(right) - base.logSurvival(root);
      const naive = mean.logDensity(root) + atoms + dispersion.logDensity(variance);
      return target.logDensity(position, gradient, 1) - naive - Math.log(Math.abs(determinant(jacobian)));
    });
    for (const gap of gaps) expect(gap).toBeCloseTo(gaps[0], 6);
  });
});

function determinant([first, ...rest]: number[][]): number {
  if (rest.length === 0) return first[0];
  return first.reduce(
    (sum, entry, k) => sum + (-1) ** k * entry * determinant(rest.map((row) => row.toSpliced(k, 1))),
    0,
  );
}
