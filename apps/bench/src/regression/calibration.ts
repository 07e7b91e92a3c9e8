import type { Random } from "@dsba/random";
import { regress } from "@dsba/regression";
import {
  PRIORS,
  type Parameters,
  type StatedModel,
  drawFromMixture,
  mixtureDensity,
  parametersOf,
  priorSampler,
} from "../../../../packages/regression/test/generative";
import type { Check } from "../harness/check";
import { type Calibration, type CalibrationResult, calibrationCase, calibrationReport } from "../harness/sbc";
import { RESPONSES } from "./simulation";

const REPLICATIONS = 300;
const [GROUPS, ROWS] = [6, 24];
const [KEPT, THIN] = [30, 6];

const grouped = { ...PRIORS, formula: "y ~ x + (1 | g)" };
const MODELS: Record<string, StatedModel> = {
  linear: { ...PRIORS, formula: "y ~ x", resolution: 0 },
  "linear, censored": { ...PRIORS, formula: "y ~ x", event: "event", resolution: 0 },
  "normal, random intercept": { ...grouped, residualSd: "lognormal(0, 0.3)" },
  logit: { ...grouped, family: "binomial" },
  Poisson: { ...grouped, family: "poisson" },
  "meta-analysis": { ...PRIORS, formula: "y ~ x", se: "se" },
  "meta-analysis, with a law for the mean": { ...PRIORS, formula: "y ~ x", se: "se", mean: "normal(0, 0.7)" },
};

function simulate(model: StatedModel, truth: Parameters, random: Random) {
  const effects = Array.from({ length: GROUPS }, () => drawFromMixture(truth, random));
  return Array.from({ length: ROWS }, (_, row) => {
    const [x, g, se] = [0.5 + random.normal(), row % GROUPS, 0.2 + random.uniform()];
    const inGroups = model.formula.includes("|");
    const mean = truth.intercept + truth.slope * x + (inGroups ? effects[g] : drawFromMixture(truth, random));
    const noiseSd = model.se ? se : inGroups ? truth.residualSd : 0;
    const y = model.family ? RESPONSES[model.family](mean, random) : mean + noiseSd * random.normal();
    const limit = model.event ? 0.5 + random.normal() : Infinity;
    return { x, g, se, y: Math.min(y, limit), event: y < limit };
  });
}

/** `fitted` differs from `model` only where a bug is planted. */
function replicator(model: StatedModel, fitted = model): Calibration["replicate"] {
  const drawPrior = priorSampler(model);
  return async (random, seed) => {
    const truth = drawPrior(random);
    const rows = simulate(model, truth, random);
    const posterior = await regress(rows, { ...fitted, seed, chains: 1, warmup: 120, draws: KEPT * THIN });
    const draws = parametersOf(posterior).filter((_, index) => (index + 1) % THIN === 0);
    const quantities: Record<string, (parameters: Parameters) => number> = {
      intercept: ({ intercept }) => intercept,
      slope: ({ slope }) => slope,
      density: (parameters) => mixtureDensity(parameters, 0.3),
      "lowest atom": ({ atoms }) => atoms[0],
      // It depends on the data, so it also exposes a sampler that ignores them.
      misfit: ({ intercept, slope }) =>
        rows.reduce((sum, { x, y }) => sum + (y - intercept - slope * x) ** 2, 0),
      ...(model.residualSd && { "residual sd": ({ residualSd }: Parameters) => residualSd }),
    };
    return Object.fromEntries(
      Object.entries(quantities).map(([name, of]) => [name, { truth: of(truth), draws: draws.map(of) }]),
    );
  };
}

export const calibration: Check<CalibrationResult> = {
  summary: "simulation-based calibration of every regression model",
  cases: ({ quick }) =>
    [
      ...Object.entries(MODELS).map(([name, model]) => ({ name, replicate: replicator(model) })),
      {
        name: "planted bug: censoring ignored",
        planted: true,
        replicate: replicator(MODELS["linear, censored"], MODELS.linear),
      },
    ].map((each, index) =>
      calibrationCase({ ...each, seed: index + 1, replications: quick ? 20 : REPLICATIONS }),
    ),
  report: (results) =>
    calibrationReport(
      results,
      `Each replication draws coefficients and a mixture of depth ${PRIORS.depth} from the prior, and ${ROWS} rows from them, in ${GROUPS} groups ` +
        `where the model has groups. It keeps every ${THIN}th of ${KEPT * THIN} draws. The misfit is the sum of squared differences between response and linear predictor.`,
    ),
};
