import type { Kernel } from "@dsba/kernels";
import { elpdDifference } from "@dsba/mcmc";
import { encodeFit } from "../file/container";
import { heldOutData } from "../observations/held-out";
import type { Observations } from "../observations/observations";
import type { FitRecord } from "../record";
import type { Comparable, PointwiseLoo } from "./compare";
import { MixtureDistribution } from "./distribution";
import { thin } from "./draw-selection";
import { drawsTable, type DrawsTable, type DrawsTableOptions } from "./draws-table";
import type { EstimateOptions } from "./estimate";
import { recheckInfluential } from "./influential";
import { criteriaDraws, totalLoo, type Loo } from "./loo";
import { mixturesOf } from "./mixtures";
import { evaluatePointwise, evaluateRows, type Pointwise } from "./pointwise";
import { priorDistribution, type PriorOptions } from "./prior";
import { summaryOf, type Summary } from "./summary";

/** The log predictive density of held-out observations, in the data's units. */
export interface Score {
  readonly observations: number;
  readonly skipped: number;
  /** The sum over observations, and its standard error. */
  readonly total: number;
  readonly se: number;
  /** The same for one observation. */
  readonly mean: number;
  readonly meanSe: number;
}

/** The `kind` of a fit file that holds one `FitRecord`. */
export const DENSITY_KIND = "density";

const SCORE_DRAWS = 4000;

/** A finished fit: every answer about the distribution, and what says how far to trust them. */
export class Posterior extends MixtureDistribution implements Comparable {
  private defaultPointwise: Pointwise | undefined;

  constructor(
    readonly record: FitRecord,
    readonly kernel: Kernel,
  ) {
    super(mixturesOf(record, kernel, record.draws));
  }

  get converged(): boolean {
    return this.record.run.converged;
  }

  summary(options: Pick<EstimateOptions, "level"> = {}): Summary {
    return summaryOf(this.record, this, this.loo(), options);
  }

  /**
   * PSIS-LOO, WAIC and LPML, leaving out one observation at a time, however the sampler merged them. They use
   * 80,000 / distinct values draws, and at least 1,000; the 12 most influential values get up to 16,000.
   */
  loo({ maxDraws }: Pick<EstimateOptions, "maxDraws"> = {}): Loo {
    return totalLoo(this.pointwise(maxDraws));
  }

  /** The terms of `loo()`, one for each distinct observation, with their Pareto k. */
  pointwiseLoo({ maxDraws }: Pick<EstimateOptions, "maxDraws"> = {}): PointwiseLoo & {
    paretoK: Float64Array;
  } {
    const { criteria, value, count } = this.pointwise(maxDraws);
    const { description, model } = this.record;
    return {
      elpd: Float64Array.from(criteria, ({ elpdLoo }) => elpdLoo),
      paretoK: Float64Array.from(criteria, ({ paretoK }) => paretoK),
      value,
      count,
      fingerprint: description.fingerprint,
      resolution: model.resolution,
      piles: model.piles,
    };
  }

  /** Scores held-out observations on the scale of `loo()`, with up to 4,000 draws. */
  async score(
    observations: Observations,
    { maxDraws = SCORE_DRAWS }: Pick<EstimateOptions, "maxDraws"> = {},
  ): Promise<Score> {
    const { record, kernel, mixtures } = this;
    const { data, description } = await heldOutData(record, observations, { kernel });
    const { criteria, count } = evaluatePointwise(
      mixtures,
      data,
      record.model.resolution,
      thin(this.length, maxDraws),
    );
    const terms = criteria.map(({ lpd }) => lpd);
    const { elpd: total, se } = elpdDifference(terms, new Float64Array(terms.length), count);
    const { effectiveSize: size, skipped } = description;
    return {
      observations: description.observations,
      skipped,
      total,
      se,
      mean: total / size,
      meanSe: se / size,
    };
  }

  /** Every draw's mean, log-likelihood and mixing measure, in the layout that R's `posterior` reads. */
  override drawsTable(options: DrawsTableOptions = {}): DrawsTable {
    const { run, model } = this.record;
    return drawsTable(this, {
      ...options,
      chains: run.chains,
      withDepth: typeof model.depth !== "number",
      variables: run.monitored.filter(({ name }) => name === "logLikelihood"),
    });
  }

  /** Draws from the prior that this fit used. Without a seed, the fit's own. */
  prior(options: PriorOptions = {}): MixtureDistribution {
    const { seed = this.record.run.seed, extensions } = options;
    return priorDistribution(this.record, {
      ...options,
      seed,
      extensions: { kernel: this.kernel, ...extensions },
    });
  }

  /** The fit file, which `loadFit` reads. */
  toBytes(): Uint8Array {
    return encodeFit(DENSITY_KIND, this.record);
  }

  private pointwise(maxDraws: number | undefined): Pointwise {
    const { data, model } = this.record;
    const evaluate = (most: number) =>
      evaluatePointwise(this.mixtures, data, model.resolution, thin(this.length, most));
    if (maxDraws !== undefined) return evaluate(maxDraws);
    if (this.defaultPointwise) return this.defaultPointwise;
    const thinned = evaluate(criteriaDraws(data));
    const criteria = recheckInfluential(
      thinned.criteria,
      { used: thinned.draws, available: this.length },
      (rows, draws) => evaluateRows(this.mixtures, data, model.resolution, rows, draws),
    );
    return (this.defaultPointwise = { ...thinned, criteria });
  }
}
