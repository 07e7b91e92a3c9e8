import type { ResolvedModel } from "../model/resolved-model";
import type { FitRecord } from "../record";
import type { Monitored, Run } from "../sampling/run";
import type { MixtureDistribution } from "./distribution";
import { levelOf, type CurvePoint, type Estimate, type EstimateOptions } from "./estimate";
import { paretoNotes, type Loo } from "./loo";
import { affordableSkewnesses } from "./moments";

/** The worst value of each diagnostic over the monitored quantities, and each quantity's own. */
export interface Diagnostics {
  readonly rhat: number;
  readonly essBulk: number;
  readonly essTail: number;
  /** How many of the `transitions` after warm-up diverged. */
  readonly divergences: number;
  readonly transitions: number;
  readonly quantities: readonly Omit<Monitored, "values">[];
}

/** A fit in brief, as plain data. What is not defined is NaN, which JSON writes as null. */
export interface Summary {
  readonly converged: boolean;
  readonly label?: string;
  readonly observations: number;
  readonly skipped: number;
  readonly censored: number;
  /** Kish's effective size with survey weights, else `observations`. */
  readonly effectiveSize: number;
  readonly seed: number;
  readonly chains: number;
  /** Iterations a chain. */
  readonly warmup: number;
  readonly draws: number;
  /** Every default resolved; valid as a model file. */
  readonly model: ResolvedModel;
  /** The probability of every interval here. */
  readonly level: number;
  readonly mean: Estimate & { readonly fixed: boolean };
  /** Posterior medians, from up to 1,000 evenly spaced draws. `sd()` and `skewness()` use them all. */
  readonly sd: Estimate;
  readonly skewness: Estimate;
  /** From up to 1,000 evenly spaced draws. `quantile()` uses more. */
  readonly quantiles: readonly CurvePoint[];
  /** Each point mass's value, and its probability. */
  readonly pointMasses: readonly (Estimate & { readonly value: number })[];
  readonly diagnostics: Diagnostics;
  readonly merging: FitRecord["merging"];
  readonly loo: Omit<Loo, "waic" | "lpml">;
  /** −2 times WAIC's elpd, as R's `loo` reports it: smaller is better. */
  readonly waic: number;
  readonly lpml: number;
  /** For a random depth, from the smallest to the largest. */
  readonly depthProbability?: readonly number[];
  readonly depthProbabilitySe?: readonly number[];
  readonly logEvidence?: number;
  readonly logEvidenceSe?: number;
  readonly notes: readonly string[];
}

const PROBABILITIES = [0.1, 0.5, 0.9];
/** This puts the Monte Carlo error of an estimate near 4% of its posterior sd. */
const SUMMARY_DRAWS = 1000;

export function diagnosticsOf({ monitored, divergences, transitions }: Run): Diagnostics {
  return {
    rhat: Math.max(...monitored.map(({ rhat }) => rhat)),
    essBulk: Math.min(...monitored.map(({ essBulk }) => essBulk)),
    essTail: Math.min(...monitored.map(({ essTail }) => essTail)),
    divergences,
    transitions,
    quantities: monitored.map(({ name, rhat, essBulk, essTail, mcse }) => ({
      name,
      rhat,
      essBulk,
      essTail,
      mcse,
    })),
  };
}

export function summaryOf(
  { model, description, run, merging, evidence, notes }: FitRecord,
  distribution: MixtureDistribution,
  { waic, lpml, ...loo }: Loo,
  options: Pick<EstimateOptions, "level">,
): Summary {
  const level = levelOf(options);
  const skewnessDraws = Math.min(SUMMARY_DRAWS, affordableSkewnesses(distribution.mixtures.kernel));
  const { label, observations, skipped, censored, effectiveSize } = description;
  return {
    converged: run.converged,
    ...(label !== undefined && { label }),
    observations,
    skipped,
    censored,
    effectiveSize,
    seed: run.seed,
    chains: run.chains,
    warmup: run.warmup,
    draws: run.draws,
    model,
    level,
    mean: { ...distribution.mean({ level }), fixed: typeof model.mean === "number" },
    sd: distribution.sd({ level, maxDraws: SUMMARY_DRAWS }),
    skewness: distribution.skewness({ level, maxDraws: skewnessDraws }),
    quantiles: distribution.quantile(PROBABILITIES, { level, maxDraws: SUMMARY_DRAWS }),
    pointMasses: distribution.pointMasses({ level }),
    diagnostics: diagnosticsOf(run),
    merging,
    loo,
    waic: -2 * waic.elpd,
    lpml,
    ...(evidence && {
      depthProbability: evidence.depthProbability,
      depthProbabilitySe: evidence.depthProbabilitySe,
      logEvidence: evidence.logEvidence,
      logEvidenceSe: evidence.se,
    }),
    notes: [...notes, ...run.notes, ...paretoNotes(loo)],
  };
}
