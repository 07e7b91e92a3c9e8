import { type Posterior, fit } from "@dsba/fit";
import { links } from "@dsba/kernels";
import type { Random } from "@dsba/random";
import { describe, expect, it } from "vitest";
import { seededValues } from "./seeded-values";

const SIZE = 100;
const kernels = [
  { kernel: "normal", link: links.real, reach: 40, draw: (random: Random) => 3 + random.normal() },
  { kernel: "gamma", link: links.positive, reach: 20, draw: (random: Random) => random.gamma(4) },
  { kernel: "beta", link: links.unit, reach: 25, draw: (random: Random) => random.beta(4, 7) },
];

function largestMeanError(posterior: Posterior, mean: number): number {
  const errors = Array.from({ length: posterior.length }, (_, index) => {
    const { atoms, weights } = posterior.draw(index);
    return Math.abs(atoms.reduce((sum, atom, l) => sum + atom * weights[l], 0) / mean - 1);
  });
  return Math.max(...errors);
}

describe.each(kernels)("with the $kernel kernel", ({ kernel, link, reach, draw }) => {
  const values = seededValues(SIZE, draw);
  const average = values.reduce((sum, y) => sum + y, 0) / SIZE;
  const se = Math.sqrt(values.reduce((sum, y) => sum + (y - average) ** 2, 0) / (SIZE - 1) / SIZE);
  const options = { kernel, seed: 1, threads: 1, chains: 2 };

  it.each(["location", "parsimonious", "general"] as const)(
    "the %s variant's density integrates to 1 and has the fixed mean, as every draw has",
    async (variant) => {
      const mean = average + se;
      const posterior = await fit(values, { ...options, variant, mean, warmup: 200, draws: 100 });
      expect(largestMeanError(posterior, mean)).toBeLessThan(1e-12);

      // The midpoint rule on the link scale, where the integrand is smooth and dies away at both ends.
      const points = 8000;
      const step = (2 * reach) / points;
      const grid = Array.from({ length: points }, (_, i) => link.inverse((i + 0.5) * step - reach));
      const masses = posterior.density(grid).map(({ at, estimate }) => estimate * link.slope(at) * step);
      expect(masses.reduce((sum, mass) => sum + mass, 0)).toBeCloseTo(1, 3);
      expect(masses.reduce((sum, mass, i) => sum + mass * grid[i], 0) / mean).toBeCloseTo(1, 3);
    },
  );

  it("a mean three standard errors from the sample's moves the bulk, and not one far atom", async () => {
    // A 5% trimmed mean, which no far atom of small weight can move.
    const bulk = async (mean: number) => {
      const posterior = await fit(values, { ...options, mean, draws: 600 });
      const probabilities = Array.from({ length: 18 }, (_, i) => 0.075 + 0.05 * i);
      const quantiles = posterior.quantile(probabilities, { maxDraws: 400 });
      return quantiles.reduce((sum, { estimate }) => sum + estimate, 0) / quantiles.length;
    };
    const centred = await bulk(average);
    for (const shift of [3 * se, -3 * se]) {
      expect(((await bulk(average + shift)) - centred) / shift).toBeGreaterThan(0.5);
    }
  });
});
