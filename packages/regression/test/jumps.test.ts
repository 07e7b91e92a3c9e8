import { drawFromPrior } from "@dsba/location-scale";
import { createRandom } from "@dsba/random";
import { regress, resumeRegression } from "@dsba/regression";
import { expect, test } from "vitest";
import { RegressionTarget } from "../src/sampling/target";
import { briefly } from "./brief";
import { PRIORS } from "./generative";
import { table } from "./small-cases";

const STARTS = 8000;
const TRIES = 80;
const INTERCEPT_SD = 0.3;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Jumps from exact draws of the prior. In detailed balance, any quantity rises in as many jumps as it falls. Returns
 * the number of jumps, and the largest imbalance in standard errors.
 */
async function balance(changes, spoil = (logRatio) => logRatio) {
  const options = { ...PRIORS, formula: "y ~ 1", coefficients: `normal(0, ${INTERCEPT_SD})`, ...changes };
  const { problem } = (await briefly(table, options)).record;
  const target = new RegressionTarget(problem, {});
  const { jumps, mixture, dimension } = target;
  const random = createRandom(1);
  const [position, proposal, gradient] = [0, 1, 2].map(() => new Float64Array(dimension));
  const quantitiesAt = (point) => {
    const logPrior = target.logDensity(point, gradient, 0);
    const { weight, components } = mixture;
    const variances = sum(components.precision.map((precision) => 1 / precision));
    return [logPrior, sum(weight.map(Math.log)), variances, ...point, ...point.map(Math.abs)];
  };
  let made = 0;
  const netRises = Array.from({ length: STARTS }, () => {
    drawFromPrior(mixture, random, position);
    position[dimension - 1] =
      (INTERCEPT_SD * random.normal() - problem.guess.coefficients[0]) / problem.guess.factor[0];
    let before = quantitiesAt(position);
    const net = before.map(() => 0);
    jumps.leave(position);
    for (let tries = 0; tries < TRIES; tries++) {
      const logRatio = spoil(jumps.propose(proposal, random));
      const after = logRatio > -Infinity && quantitiesAt(proposal);
      if (!(after && Math.log(random.uniform()) < after[0] - before[0] + logRatio)) continue;
      // Changes that are only rounding have no sign.
      after.forEach((value, i) => (net[i] += Math.sign(Math.round(1e8 * (value - before[i])))));
      before = after;
      position.set(proposal);
      jumps.leave(position);
      made++;
    }
    return net;
  });
  const errors = netRises[0].map((_, i) => {
    const column = netRises.map((row) => row[i]);
    return Math.abs(sum(column)) / (Math.hypot(...column) || 1);
  });
  return { made, error: Math.max(...errors) };
}

test.each(
  Object.entries({
    "depth 1": { depth: 1 },
    "depth 2": {},
    "the default laws at depth 3": { depth: 3, base: undefined, dispersion: undefined },
    "bounded laws": { base: "uniform(-2, 3)", dispersion: "uniform(0.1, 2)" },
    "a bounded rate": { dispersion: { precisionShape: 2, rate: "uniform(0.5, 2)" } },
  }),
)("jumps keep the prior in balance with %s", async (_, changes) => {
  const { made, error } = await balance(changes);
  expect(made).toBeGreaterThan(STARTS / 2);
  expect(error).toBeLessThan(4);
});

test("that check fails jumps whose log ratio is a fifth too small", async () => {
  expect((await balance({}, (logRatio) => 0.8 * logRatio)).error).toBeGreaterThan(4);
});

test("chains that a long tail keeps apart agree once they jump, and resume alike", async () => {
  const random = createRandom(6);
  const x = Float64Array.from({ length: 300 }, () => random.normal());
  const y = x.map((value) => 1 + value + Math.exp(random.normal()) - Math.exp(0.5));
  const options = { formula: "y ~ x", seed: 1, threads: 1 };
  expect((await regress({ x, y }, { ...options, draws: 1000 })).converged).toBe(false);

  const posterior = await regress({ x, y }, options);
  expect(posterior.converged).toBe(true);
  expect(posterior.summary().notes.join()).toMatch(/started again with jumps between modes\./);

  const { draws } = posterior.record.run;
  const longer = (from, more) => resumeRegression(from.toBytes(), { draws: draws + more, threads: 1 });
  const [atOnce, inTwo] = [await longer(posterior, 40), await longer(await longer(posterior, 20), 40)];
  expect(inTwo.coefficients()).toEqual(atOnce.coefficients());
});
