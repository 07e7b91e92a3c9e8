import { fit } from "@dsba/fit";
import { createRandom } from "@dsba/random";
import { lognormal } from "@dsba/sba-core";
import { expect, it } from "vitest";
import { type Measured, type ReferenceCase, departures, outliers } from "./reference-cases";

const kernel = {
  module: new URL("fixtures/lognormal-kernel.js", import.meta.url),
  export: "lognormalKernel",
};
const data = [0.4, 0.6, 0.7, 1.1, 2.8, 3.3, 3.9, 7.5];
const at = [0.3, 0.6, 1.5, 3.2, 8];
const model = {
  kernel,
  depth: 2,
  mean: "lognormal(0.8, 0.4)",
  base: "lognormal(0.7, 1)",
  dispersion: "inv_gamma(4, 0.8)",
  resolution: 0,
};

/** The same model from its definition: arrays drawn node by node, weighted by their likelihood. */
function importanceSampling(draws: number): ReferenceCase {
  const random = createRandom(1);
  const base = lognormal(0.7, 1);
  const between = (a: number, b: number) =>
    base.quantile(base.cdf(a) + random.uniform() * (base.cdf(b) - base.cdf(a)));
  type Component = { weight: number; centre: number; variance: number };
  const grow = (node: number, a: number, b: number, weight: number, depth: number): Component[] => {
    if (depth === 0) {
      const variance = 0.8 / random.gamma(4);
      return [{ weight, centre: Math.log(node) - variance / 2, variance }];
    }
    const [left, right] = [between(a, node), between(node, b)];
    return [
      ...grow(left, a, node, (weight * (right - node)) / (right - left), depth - 1),
      ...grow(right, node, b, (weight * (node - left)) / (right - left), depth - 1),
    ];
  };

  const rows = Array.from({ length: draws }, () => {
    const mean = Math.exp(0.8 + 0.4 * random.normal());
    const components = grow(mean, 0, Infinity, 1, model.depth);
    const density = (y: number) =>
      components.reduce(
        (sum, { weight, centre, variance }) =>
          sum +
          (weight * Math.exp(-((Math.log(y) - centre) ** 2) / (2 * variance))) /
            (y * Math.sqrt(2 * Math.PI * variance)),
        0,
      );
    return {
      likelihood: data.reduce((product, y) => product * density(y), 1),
      values: [mean, ...at.map(density)],
    };
  });
  const total = rows.reduce((sum, { likelihood }) => sum + likelihood, 0);
  const [mean, ...densities] = rows[0].values.map((_, i): Measured => {
    const value = rows.reduce((sum, row) => sum + row.likelihood * row.values[i], 0) / total;
    const squares = rows.reduce((sum, row) => sum + (row.likelihood * (row.values[i] - value)) ** 2, 0);
    return { value, se: Math.sqrt(squares) / total };
  });
  const density = { value: densities.map(({ value }) => value), se: densities.map(({ se }) => se) };
  return { name: "lognormal", model, data, at, mean, density };
}

it("a contributed lognormal kernel, on worker threads, agrees with importance sampling", async () => {
  const found = await departures(importanceSampling(100_000), { seed: 1, threads: 2, draws: 2500 });
  expect(found).toHaveLength(at.length + 1);
  expect(outliers(found)).toEqual([]);
});

it("it converges with default priors, keeps a fixed mean, and draws the same on workers as in this thread", async () => {
  let workers = 0;
  const count = () => workers++;
  process.on("worker", count);
  const options = { kernel, mean: 2.5, seed: 2 };
  const [here, there] = [
    await fit(data, { ...options, threads: 1 }),
    await fit(data, { ...options, threads: 2 }),
  ];
  process.off("worker", count);

  expect(workers).toBe(2);
  expect(there.converged).toBe(true);
  expect(there.density(at)).toEqual(here.density(at));
  const { atoms, weights } = there.draw(0);
  expect(atoms.reduce((sum, atom, l) => sum + atom * weights[l], 0)).toBeCloseTo(2.5, 11);
});
