import { createRandom } from "@dsba/random";
import type { RegressOptions } from "@dsba/regression";
import { expect, test } from "vitest";
import { RegressionTarget } from "../src/sampling/target";
import { briefly } from "./brief";
import { models, table } from "./small-cases";

const cases: Record<string, RegressOptions> = {
  ...models,
  "default priors, rounded": { formula: "y ~ x + g", depth: 3, resolution: 0.5 },
  "general variant": { formula: "hit ~ x + (1 | g)", family: "binomial", variant: "general", depth: 2 },
  "location variant": { formula: "y ~ x + (1 | g)", variant: "location", depth: 2 },
};

test.each(Object.entries(cases))(
  "%s: the tempered gradient matches finite differences",
  async (_, options) => {
    const { problem } = (await briefly(table, options)).record;
    const target = new RegressionTarget(problem, {});
    const random = createRandom(3);
    const [position, gradient, alone, unused] = Array.from(
      { length: 4 },
      () => new Float64Array(target.dimension),
    );
    // Residuals are evaluated in single precision.
    const [step, tolerance] = problem.kind === "linear" ? [2e-3, 1e-3] : [1e-5, 1e-6];
    for (const power of [1, 0.4]) {
      position.set(position.map(() => 0.7 * random.normal()));
      target.logDensity(position, gradient, power);
      target.gradient(position, alone, power);
      expect(alone).toEqual(gradient);
      gradient.forEach((slope, i) => {
        const at = (change: number) =>
          target.logDensity(position.with(i, position[i] + change), unused, power);
        expect(Math.abs((at(step) - at(-step)) / (2 * step) - slope), `coordinate ${i}`).toBeLessThan(
          tolerance * (1 + Math.abs(slope)),
        );
      });
    }
  },
);
