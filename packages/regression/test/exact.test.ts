import { mcseMean } from "@dsba/mcmc";
import { createRandom } from "@dsba/random";
import { type RegressOptions, regress } from "@dsba/regression";
import { normal } from "@dsba/sba-core";
import { describe, expect, test } from "vitest";
import reference from "./fixtures/regression.json";
import {
  type Parameters,
  type StatedModel,
  drawFromMixture,
  mixtureDensity,
  normalDensity,
  parametersOf,
  priorSampler,
} from "./generative";
import { models, table } from "./small-cases";

const TOLERANCE = 4;
const SAMPLING = { seed: 1, threads: 1, chains: 2, warmup: 300, draws: 2500 };
const PRIOR_DRAWS = 30_000;
const STANDARD = normal(0, 1);

test.each(reference)(
  "$formula matches its reference answer",
  async ({ formula, model, x, y, names, mean, se, sd }) => {
    const posterior = await regress(
      { x, y },
      { formula, ...(model as Partial<RegressOptions>), ...SAMPLING, draws: 10_000 },
    );
    posterior.coefficients().forEach((found, j) => {
      expect(found.name).toBe(names[j]);
      expect(Math.abs(found.estimate - mean[j])).toBeLessThan(TOLERANCE * Math.hypot(se[j], found.mcse));
      expect(Math.abs(found.sd / sd[j] - 1)).toBeLessThan(0.05);
    });
  },
);

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
const logistic = (x: number) => 1 / (1 + Math.exp(-x));
const isGrouped = ({ formula, se }: StatedModel) => formula.includes("|") || se !== undefined;
const groupOf = ({ formula }: StatedModel, row: number) =>
  formula.includes("|") ? "abc".indexOf(table.g[row]) : row;

/** One row's likelihood, straight from the model's definition. */
function likelihood(model: StatedModel, truth: Parameters, effect: number, row: number): number {
  const predictor = truth.intercept + truth.slope * table.x[row] + effect;
  if (model.family === "poisson") {
    const mean = table.exposure[row] * Math.exp(predictor);
    return (mean ** table.count[row] * Math.exp(-mean)) / factorial(table.count[row]);
  }
  if (model.family === "binomial") {
    const [k, n] = model.formula.startsWith("hit")
      ? [table.hit[row], 1]
      : [table.count[row], table.trials[row]];
    return (
      (factorial(n) / factorial(k) / factorial(n - k)) *
      logistic(predictor) ** k *
      logistic(-predictor) ** (n - k)
    );
  }
  if (isGrouped(model))
    return normalDensity(table.y[row] - predictor, (model.se ? table.se[row] : truth.residualSd) ** 2);
  const [from, to] = model.lower ? [table.from[row], table.to[row]] : [table.y[row], table.y[row]];
  if (from === to) return mixtureDensity(truth, from - predictor);
  const below = (end: number, l: number) =>
    STANDARD.cdf((end - predictor - truth.atoms[l]) / Math.sqrt(truth.dispersions[l]));
  return truth.weights.reduce((sum, weight, l) => sum + weight * (below(to, l) - below(from, l)), 0);
}

/** Prior draws, with effects, weighted by their likelihood. */
function importanceSample(model: StatedModel) {
  const [random, drawPrior] = [createRandom(7), priorSampler(model)];
  const samples = Array.from({ length: PRIOR_DRAWS }, () => {
    const truth = drawPrior(random);
    const effects = table.x.map(() => (isGrouped(model) ? drawFromMixture(truth, random) : 0));
    const terms = table.x.map((_, row) => likelihood(model, truth, effects[groupOf(model, row)], row));
    return { ...truth, effects, terms, fresh: drawFromMixture(truth, random), noise: random.normal() };
  });
  /** A posterior mean and its standard error, given every row but `left`. */
  return (of: (sample: (typeof samples)[number]) => number, left = -1) => {
    const weights = samples.map(({ terms }) =>
      terms.reduce((product, term, row) => (row === left ? product : product * term), 1),
    );
    const values = samples.map(of);
    const total = weights.reduce((sum, weight) => sum + weight);
    const mean = values.reduce((sum, value, i) => sum + weights[i] * value, 0) / total;
    return {
      mean,
      se: Math.sqrt(values.reduce((sum, value, i) => sum + (weights[i] * (value - mean)) ** 2, 0)) / total,
    };
  };
}

const distance = (found: number, error: number, { mean, se }: { mean: number; se: number }) =>
  Math.abs(found - mean) / Math.hypot(error, se);

describe.each(Object.entries<StatedModel>(models))(
  "%s, against importance sampling from the prior",
  (_, model) => {
    const setUp = async () => ({
      posterior: await regress(table, { ...model, ...SAMPLING }),
      expected: importanceSample(model),
    });
    let made: ReturnType<typeof setUp> | undefined;
    /** The Monte Carlo error of a mean, in sds, at an effective size of 1,500. */
    const RELATIVE_ERROR = 0.026;

    test("the coefficients, their squares and the mixture's density agree", async () => {
      const { posterior, expected } = await (made ??= setUp());
      const found = parametersOf(posterior);
      const quantities: ((parameters: Parameters) => number)[] = [
        ({ intercept }) => intercept,
        ({ intercept }) => intercept ** 2,
        ({ slope }) => slope,
        ({ slope }) => slope ** 2,
        (parameters) => mixtureDensity(parameters, 0.5),
        ...(model.residualSd ? [({ residualSd }: Parameters) => residualSd] : []),
      ];
      for (const of of quantities) {
        const values = Float64Array.from(found, of);
        const mean = values.reduce((sum, value) => sum + value) / values.length;
        expect(distance(mean, mcseMean(values, SAMPLING.chains), expected(of)), String(of)).toBeLessThan(
          TOLERANCE,
        );
      }
    });

    test("each row's leave-one-out density agrees", async () => {
      const { posterior, expected } = await (made ??= setUp());
      Array.from(posterior.pointwiseLoo().elpd, Math.exp).forEach((found, row) => {
        expect(
          distance(
            found,
            RELATIVE_ERROR * found,
            expected(({ terms }) => terms[row], row),
          ),
          `row ${row}`,
        ).toBeLessThan(TOLERANCE);
      });
    });

    if (isGrouped(model))
      test("each group's effect agrees", async () => {
        const { posterior, expected } = await (made ??= setUp());
        posterior.groupEffects().forEach(({ estimate, sd }, g) => {
          const x = table.x.filter((_, row) => groupOf(model, row) === g);
          const meanX = x.reduce((sum, value) => sum + value) / x.length;
          const answer = expected(
            ({ effects, intercept, slope }) => effects[g] + (model.se ? intercept + slope * meanX : 0),
          );
          expect(distance(estimate, RELATIVE_ERROR * sd, answer)).toBeLessThan(TOLERANCE);
        });
      });

    test("predictions for a known group and a new one agree", async () => {
      const { posterior, expected } = await (made ??= setUp());
      const inverse = { normal: (x: number) => x, binomial: logistic, poisson: Math.exp }[
        model.family ?? "normal"
      ];
      const rows = ["b", "unseen"].map((g) => ({ x: 0.7, g, exposure: 1, se: 0.4 }));
      posterior.predict(rows, { level: 0.8 }).forEach((found, i) => {
        const known = i === 0 && model.formula.includes("|");
        const own = (sample: Parameters & { effects: number[]; fresh: number }) =>
          inverse(sample.intercept + 0.7 * sample.slope + (known ? sample.effects[1] : sample.fresh));
        const shareError = 0.3 * RELATIVE_ERROR;
        // A new group's Poisson mean is a posterior median.
        if (known || model.family !== "poisson")
          expect(
            distance(found.estimate, (RELATIVE_ERROR * (found.upper - found.lower)) / 2, expected(own)),
          ).toBeLessThan(TOLERANCE);
        if (isGrouped(model)) {
          expect(found.newGroup).toBe(!known);
          expect(
            distance(
              0.1,
              shareError,
              expected((sample) => Number(own(sample) > Number(found.groupUpper))),
            ),
          ).toBeLessThan(TOLERANCE);
        }
        if (model.family) return;
        const noiseSd = ({ residualSd }: Parameters) => (model.se ? 0.4 : isGrouped(model) ? residualSd : 0);
        const below = expected((sample) =>
          Number(own(sample) + noiseSd(sample) * sample.noise < found.predictiveLower),
        );
        expect(distance(0.1, shareError, below)).toBeLessThan(TOLERANCE);
      });
    });
  },
);

test("the comparison rejects a fit with another prior", async () => {
  const model = models.Poisson;
  const [intercept] = (
    await regress(table, { ...model, ...SAMPLING, coefficients: "normal(0.3, 0.7)" })
  ).coefficients();
  expect(
    distance(
      intercept.estimate,
      intercept.mcse,
      importanceSample(model)((sample) => sample.intercept),
    ),
  ).toBeGreaterThan(TOLERANCE);
});
