import {
  type Comparable,
  type DrawsTable,
  type DrawsTableOptions,
  type EstimateOptions,
  type Loo,
  type MixtureDistribution,
  type PointwiseLoo,
  acrossDraws,
  checkSeed,
  diagnosticsOf,
  drawsTable,
  encodeFit,
  levelOf,
  paretoNotes,
  summarise,
  thin,
} from "@dsba/fit";
import { type PointwiseCriteria, totalCriteria } from "@dsba/mcmc";
import { InputError, parseLaw } from "@dsba/sba-core";
import { groupAverager } from "../data/dataset";
import { linearPredictor } from "../data/design";
import type { Rows } from "../data/frame";
import type { RegressionRecord } from "../record";
import { variableName } from "../sampling/variables";
import { RegressionDraws, distributionOf } from "./draws";
import { affordableEffectDraws, drawEffects } from "./effects";
import { pointwiseCriteriaOf, recheckedCriteriaOf } from "./pointwise";
import {
  type PredictOptions,
  type Prediction,
  type PredictionColumn,
  predictRows,
  predictionColumns,
} from "./predict";
import type { Coefficient, GroupEffect, Moments, RegressionSummary } from "./summary";

/** The `kind` of a fit file that holds a `RegressionRecord`. */
export const REGRESSION_KIND = "regression";

const MOMENT_DRAWS = 1000;
const EFFECT_DRAWS = 4000;
const PRIOR_TAIL = 0.05;

type Level = Pick<EstimateOptions, "level">;
type MaxDraws = Pick<EstimateOptions, "maxDraws">;

/** It reorders `values`. */
function momentsOf(values: Float64Array, level: number): Moments {
  const { estimate, lower, upper } = summarise(values, level);
  const squares = values.reduce((sum, value) => sum + (value - estimate) ** 2, 0);
  return { estimate, sd: Math.sqrt(squares / (values.length - 1)), lower, upper };
}

/** A warning for counts, whose likelihood can rise without end: the coefficients that only their prior holds back. */
function tailNotes(
  { family, laws }: RegressionRecord["problem"],
  coefficients: readonly Coefficient[],
): string[] {
  const inTail = coefficients.filter(
    ({ estimate }, j) => Math.abs(parseLaw(laws[j]).cdf(estimate) - 0.5) > 0.5 - PRIOR_TAIL,
  );
  if (family === "normal" || inTail.length === 0) return [];
  return [
    `The prior holds back ${inTail.map(({ name }) => name).join(", ")}, as when a predictor separates the outcomes. Try wider --coefficients to see by how much.`,
  ];
}

/** A finished regression: its coefficients, its errors or effects, its predictions, and how far to trust them. */
export class RegressionPosterior implements Comparable {
  /** The errors or the random effects, with mean 0. In a meta-analysis, the true effects when every moderator is 0. */
  readonly distribution: MixtureDistribution;
  private readonly draws: RegressionDraws;
  private defaultCriteria: readonly PointwiseCriteria[] | undefined;

  constructor(readonly record: RegressionRecord) {
    this.draws = new RegressionDraws(record);
    this.distribution = distributionOf(record.problem, this.draws.table);
  }

  get converged(): boolean {
    return this.record.run.converged;
  }

  coefficients(options: Level = {}): Coefficient[] {
    const level = levelOf(options);
    const { problem, run } = this.record;
    const diagnoses = new Map(diagnosticsOf(run).quantities.map((quantity) => [quantity.name, quantity]));
    return problem.data.names.map((name, j) => {
      const {
        rhat = NaN,
        essBulk = NaN,
        essTail = NaN,
        mcse = NaN,
      } = diagnoses.get(variableName(name)) ?? {};
      return { name, ...momentsOf(this.draws.coefficients[j].slice(), level), rhat, essBulk, essTail, mcse };
    });
  }

  /** Each group's random intercept, or each study's true effect, in order of appearance, from up to 4,000 draws. */
  groupEffects(options: EstimateOptions = {}): GroupEffect[] {
    const level = levelOf(options);
    const { draws } = this;
    const { kind, data } = draws.problem;
    if (kind === "linear")
      throw new InputError("the fit has no groups; add (1 | group) to its formula, or give --se");
    const chosen = thin(
      draws.length,
      options.maxDraws ?? Math.min(EFFECT_DRAWS, affordableEffectDraws(draws)),
    );
    const effects = drawEffects(draws, chosen, this.record.run.seed);
    const { total: rows, meansOf } = groupAverager(
      data,
      data.weight.map(() => 1),
    );
    if (kind === "meta-analysis") {
      const studies = { design: data.design.map(meansOf), offset: meansOf(data.offset) };
      for (const [draw, effect] of effects)
        linearPredictor(studies, draws.coefficientsAt(draw)).forEach((value, g) => (effect[g] += value));
    }
    return acrossDraws(
      rows.length,
      chosen,
      (start, end) => (draw) => effects.get(draw)?.subarray(start, end) ?? [],
      (values, g) => ({ group: data.groups[g], rows: rows[g], ...momentsOf(values, level) }),
    );
  }

  /** The columns that `predict` reads. */
  predictionColumns(): PredictionColumn[] {
    return predictionColumns(this.record.problem);
  }

  /**
   * One prediction for each new row. A row whose group is absent or unseen belongs to a new group, or study.
   *
   * @example
   * posterior.predict([{ lbm: 70, sex: "male" }]);
   */
  predict(rows: Rows, options: PredictOptions = {}): Prediction[] {
    return predictRows(this.draws, rows, checkSeed(options.seed ?? this.record.run.seed), options);
  }

  /** Each row's response less the posterior mean of its fixed part, in a linear model; NaN where it is censored. */
  residuals(): Float64Array {
    const { kind, data } = this.record.problem;
    if (kind !== "linear")
      throw new InputError("only a linear model has residuals; ask for its group effects");
    const fitted = linearPredictor(
      data,
      this.coefficients().map(({ estimate }) => estimate),
    );
    return fitted.map((value, row) => (data.lower[row] === data.upper[row] ? data.lower[row] - value : NaN));
  }

  summary(options: Level = {}): RegressionSummary {
    const level = levelOf(options);
    const { distribution } = this;
    const { problem, run } = this.record;
    const { kind, family, data, model } = problem;
    const { waic, lpml, ...loo } = this.loo();
    const coefficients = this.coefficients({ level });
    const newStudy =
      kind === "meta-analysis" &&
      this.predictionColumns().every(({ optional }) => optional) &&
      this.predict([{}], { level })[0];
    return {
      converged: run.converged,
      formula: problem.specification.formula,
      family,
      kind,
      observations: data.lower.length,
      skipped: data.skipped,
      censored: data.lower.filter((from, row) => from < data.upper[row]).length,
      ...(kind !== "linear" && { groups: data.groups.length }),
      seed: run.seed,
      chains: run.chains,
      warmup: run.warmup,
      draws: run.draws,
      model,
      level,
      coefficients,
      mean: { ...distribution.mean({ level }), fixed: distribution.mixtures.fixedMean !== undefined },
      sd: distribution.sd({ level, maxDraws: MOMENT_DRAWS }),
      skewness: distribution.skewness({ level, maxDraws: MOMENT_DRAWS }),
      ...(model.residualSd !== undefined && {
        residualSd: momentsOf(this.draws.table.monitored.residualSd.slice(), level),
      }),
      ...(newStudy && {
        newStudy: {
          estimate: newStudy.estimate,
          lower: newStudy.predictiveLower,
          upper: newStudy.predictiveUpper,
        },
      }),
      diagnostics: diagnosticsOf(run),
      loo,
      waic: -2 * waic.elpd,
      lpml,
      notes: [...problem.notes, ...tailNotes(problem, coefficients), ...run.notes, ...paretoNotes(loo)],
    };
  }

  /**
   * PSIS-LOO, WAIC and LPML, leaving out one row at a time. They use 80,000 / rows draws, and at least 1,000; a
   * normal response's 12 most influential rows get up to 16,000.
   */
  loo({ maxDraws }: MaxDraws = {}): Loo {
    const { loo, waic, lpml } = totalCriteria(this.criteria(maxDraws));
    return { ...loo, waic, lpml, draws: this.criteriaDraws(maxDraws).length };
  }

  /** The terms of `loo()`, one for each complete row, with their Pareto k. */
  pointwiseLoo({ maxDraws }: MaxDraws = {}): PointwiseLoo & { paretoK: Float64Array } {
    const criteria = this.criteria(maxDraws);
    const { data, model } = this.record.problem;
    return {
      elpd: Float64Array.from(criteria, ({ elpdLoo }) => elpdLoo),
      paretoK: Float64Array.from(criteria, ({ paretoK }) => paretoK),
      value: data.lower.map((value, row) => (value === data.upper[row] ? value : Infinity)),
      fingerprint: data.fingerprint,
      resolution: model.resolution,
      piles: [],
    };
  }

  /** Every draw's coefficients and mixing measure, and a normal response's log-likelihood, as R's `posterior` reads them. */
  drawsTable(options: DrawsTableOptions = {}): DrawsTable {
    const { problem, run } = this.record;
    const shown = new Set([
      ...problem.data.names.map(variableName),
      "residualSd",
      problem.family === "normal" && "logLikelihood",
    ]);
    const variables = run.monitored.filter(({ name }) => shown.has(name));
    return drawsTable(this.distribution, { ...options, chains: run.chains, withDepth: false, variables });
  }

  /** The fit file, which `loadRegression` reads. It holds the complete rows, as numbers. */
  toBytes(): Uint8Array {
    return encodeFit(REGRESSION_KIND, this.record);
  }

  private criteriaDraws(maxDraws: number | undefined): Int32Array {
    return thin(
      this.draws.length,
      maxDraws ?? Math.max(1000, 80_000 / this.record.problem.data.lower.length),
    );
  }

  private criteria(maxDraws: number | undefined): readonly PointwiseCriteria[] {
    const { seed } = this.record.run;
    if (maxDraws !== undefined) return pointwiseCriteriaOf(this.draws, this.criteriaDraws(maxDraws), seed);
    return (this.defaultCriteria ??= recheckedCriteriaOf(this.draws, this.criteriaDraws(maxDraws), seed));
  }
}
