import { Mixture } from "@dsba/location-scale";
import { fit } from "@dsba/fit";
import { describe, expect, it } from "vitest";
import {
  TOLERANCE,
  departures,
  measure,
  outliers,
  referenceCases,
  standardErrorsApart,
} from "./reference-cases";

const SAMPLING = { seed: 1, threads: 1, draws: 2500 };
/** The evidence is costly, so only one case a kernel has it here. `pnpm bench reference` checks it for all. */
const WITH_EVIDENCE = [
  "normal-location-random-mean",
  "gamma-parsimonious-fixed-mean",
  "beta-general-fixed-mean",
];

describe("against importance sampling from the prior", () => {
  it.each(referenceCases)("$name agrees within four combined standard errors", async (reference) => {
    const evidence = WITH_EVIDENCE.includes(reference.name);
    const found = await departures(reference, { ...SAMPLING, evidence, budget: 4 });
    expect(found.length).toBeGreaterThanOrEqual(reference.at.length + Number(evidence));
    expect(outliers(found)).toEqual([]);
  });

  it("the comparison fails if the array's prior density is squared by mistake", async () => {
    // Each node's coordinate z is standard logistic. The bug counts that term twice, in the gradient too.
    const nodesOf = ({ model }: Mixture) => 2 ** (model.depth + 1) - 2;
    const { forward, logPrior, backward } = Mixture.prototype;
    const shares = new WeakMap<Mixture, Float64Array>();
    Mixture.prototype.forward = function (position) {
      shares.set(
        this,
        position.slice(0, nodesOf(this)).map((z) => 1 / (1 + Math.exp(-z))),
      );
      return forward.call(this, position);
    };
    Mixture.prototype.logPrior = function () {
      return (
        logPrior.call(this) + (shares.get(this)?.reduce((sum, u) => sum + Math.log(u * (1 - u)), 0) ?? 0)
      );
    };
    Mixture.prototype.backward = function (gradient, power) {
      backward.call(this, gradient, power);
      shares.get(this)?.forEach((u, node) => (gradient[node] += 1 - 2 * u));
    };
    try {
      const [reference] = referenceCases.filter(({ name }) => name === "normal-parsimonious-fixed-mean");
      const found = await departures(reference, SAMPLING);
      expect(found.filter(({ z }) => Math.abs(z) > TOLERANCE)).not.toEqual([]);
    } finally {
      Object.assign(Mixture.prototype, { forward, logPrior, backward });
    }
  });
});

it("with no data, a normal(0, 1) mean comes back with mean 0 and sd 1", async () => {
  const model = { mean: "normal(0, 1)", base: "normal(0, 1)", dispersion: "inv_gamma(3, 1)", depth: 2 };
  const prior = await fit([], { ...model, ...SAMPLING });
  for (const [power, value] of [
    [1, 0],
    [2, 1],
  ]) {
    const moment = measure(prior, (index) => prior.draw(index).mean ** power);
    expect(moment.se).toBeLessThan(0.05);
    expect(Math.abs(standardErrorsApart(moment, { value, se: 0 }))).toBeLessThan(TOLERANCE);
  }
});
