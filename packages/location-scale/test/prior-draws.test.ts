import { dsbaPrior } from "@dsba/dsba-prior";
import { gammaKernel, normalKernel } from "@dsba/kernels";
import { createRandom } from "@dsba/random";
import { beta, gamma, logistic, normal, uniform } from "@dsba/sba-core";
import { describe, expect, it } from "vitest";
import { priorDraws } from "../src";
import { dataOf, kernels, modelOf, piles, place, variants } from "./examples";

const DRAWS = 3000;
const noPiles = dataOf(normalKernel, {}).piles;
const column = (rows: Float64Array, index: number) =>
  Array.from({ length: DRAWS }, (_, draw) => rows[(draw * rows.length) / DRAWS + index]);

/** The two-sample Kolmogorov–Smirnov statistic, scaled so that chance exceeds 2.2 about once in 8,000 times. */
function separation(first: number[], second: number[]): number {
  const steps = [...first.map((x) => [x, 1]), ...second.map((x) => [x, -1])].sort(([a], [b]) => a - b);
  let [gap, largest] = [0, 0];
  for (const [, step] of steps) largest = Math.max(largest, Math.abs((gap += step)));
  return largest / Math.sqrt(2 * DRAWS);
}

describe("prior draws", () => {
  const laws = {
    real: { mean: normal(0.3, 0.7), base: logistic(0, 1) },
    positive: { mean: 1.5, base: gamma(2, 1) },
    unit: { mean: uniform(0.2, 0.5), base: beta(2, 2) },
  };
  it.each(kernels)("have the atoms and weights of DSBA(n, H) with the $name kernel", (kernel) => {
    const draws = priorDraws(modelOf(kernel, laws[kernel.support]), noPiles, DRAWS, createRandom(1));
    const [prior, random] = [dsbaPrior({ ...laws[kernel.support], depth: 2 }), createRandom(2)];
    const direct = Array.from({ length: DRAWS }, () => prior.draw(random));
    for (let l = 0; l < 4; l++) {
      expect(
        separation(
          column(draws.atom, l),
          direct.map(({ atoms }) => atoms[l]),
        ),
      ).toBeLessThan(2.2);
      expect(
        separation(
          column(draws.weight, l),
          direct.map(({ weights }) => weights[l]),
        ),
      ).toBeLessThan(2.2);
    }
  });

  it("are told apart by that check from those of a base law 25% wider", () => {
    const [first, second] = [1, 1.25].map((width, seed) =>
      priorDraws(modelOf(normalKernel, { base: logistic(0, width) }), noPiles, DRAWS, createRandom(seed)),
    );
    expect(separation(column(first.atom, 0), column(second.atom, 0))).toBeGreaterThan(2.2);
  });

  it("have the dispersions of the hyperprior, in the data's units", () => {
    const model = modelOf(normalKernel, { units: { origin: 1, scale: 3 } });
    const draws = priorDraws(model, noPiles, DRAWS, createRandom(1));
    const random = createRandom(2);
    const direct = Array.from({ length: DRAWS }, () => random.gamma(8) / 12 / random.gamma(3) / 3 ** 2);
    expect(separation(column(draws.dispersion, 1), direct)).toBeLessThan(2.2);
  });

  const pairs = kernels.flatMap((kernel) => variants.map((variant) => ({ kernel, variant })));
  it.each(pairs)(
    "each have their mean, piles included, for $kernel.name and $variant",
    ({ kernel, variant }) => {
      for (const mean of [place(kernel, 0.1), { link: normal(0, 0.4) }]) {
        const masses = dataOf(kernel, { piles }).piles;
        const draws = priorDraws(modelOf(kernel, { variant, mean, depth: 4 }), masses, 50, createRandom(1));
        for (let draw = 0; draw < draws.length; draw++) {
          const row = (rows: Float64Array) =>
            rows.subarray(draw * draws.components, (draw + 1) * draws.components);
          const [weight, atom] = [row(draws.weight), row(draws.atom)];
          const [p, q] = draws.pileWeight.subarray(2 * draw);
          const rest = weight.reduce((sum, w, l) => sum + w * atom[l], 0);
          const total = p * masses.position[0] + q * masses.position[1] + (1 - p - q) * rest;
          expect(weight.reduce((sum, w) => sum + w)).toBeCloseTo(1, 12);
          expect(total).toBeCloseTo(typeof mean === "number" ? mean : draws.mean[draw], 10);
        }
      }
    },
  );

  it("are refused when the base law has no mass around the mean", () => {
    const model = modelOf(gammaKernel, { mean: 5, base: uniform(0, 1) });
    expect(() => priorDraws(model, noPiles, 1, createRandom(1))).toThrow(/no mass around the mean/);
  });
});
