/**
 * The diagnostics of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), "Rank-normalization, folding,
 * and localization", as R's `posterior` computes them. Each takes one quantity's draws, chain after chain,
 * and leaves them unchanged. Each is NaN for draws that are constant, too few, or not all finite; unlike in
 * `posterior`, constant means exactly equal, so the units of the draws do not matter.
 *
 * @module
 */
import { centreChains, variance, type CentredChains } from "./centred-chains";
import { effectiveSize } from "./effective-size";
import { fold, normalScores, quantile, restrict } from "./ranks";
import { sortWithOrigin, type Ordering } from "./sort";
import { splitDraws, type SplitDraws } from "./split-draws";

/** The results of {@link rhat}, {@link essBulk}, {@link essTail} and {@link mcseMean}. */
export interface Diagnosis {
  readonly rhat: number;
  readonly essBulk: number;
  readonly essTail: number;
  readonly mcse: number;
}

/**
 * All four diagnostics from one sort, in time linear in the number of draws when the chains mix.
 *
 * @example
 * const { rhat, essBulk } = diagnose(Float64Array.from([...firstChain, ...secondChain]), 2);
 */
export function diagnose(values: Float64Array, chains: number): Diagnosis {
  const draws = splitDraws(values, chains);
  if (!draws) return { rhat: NaN, essBulk: NaN, essTail: NaN, mcse: NaN };
  const ordering = sortWithOrigin(draws.values);
  const bulk = rankNormalise(draws, ordering);
  return {
    rhat: worseScaleReduction(draws, ordering, bulk),
    essBulk: effectiveSize(bulk),
    essTail: tailSize(draws, ordering),
    mcse: meanError(draws),
  };
}

/** Rank-normalised split R-hat: the larger of those for the draws and for their distances from the median. */
export function rhat(values: Float64Array, chains: number): number {
  const draws = splitDraws(values, chains);
  if (!draws) return NaN;
  const ordering = sortWithOrigin(draws.values);
  return worseScaleReduction(draws, ordering, rankNormalise(draws, ordering));
}

/** The effective sample size of the rank-normalised draws. */
export function essBulk(values: Float64Array, chains: number): number {
  const draws = splitDraws(values, chains);
  return draws ? effectiveSize(rankNormalise(draws, sortWithOrigin(draws.values))) : NaN;
}

/** The smaller effective sample size of the 5% and 95% quantiles. NaN if the top 5% of draws are all equal. */
export function essTail(values: Float64Array, chains: number): number {
  const draws = splitDraws(values, chains);
  return draws ? tailSize(draws, sortWithOrigin(draws.values)) : NaN;
}

/** The effective sample size of the mean. */
export function essMean(values: Float64Array, chains: number): number {
  const draws = splitDraws(values, chains);
  return draws ? meanSize(draws) : NaN;
}

/** The Monte Carlo standard error of the mean: sd / √{@link essMean}. */
export function mcseMean(values: Float64Array, chains: number): number {
  const draws = splitDraws(values, chains);
  return draws ? meanError(draws) : NaN;
}

function rankNormalise({ halves, kept }: SplitDraws, ordering: Ordering): CentredChains {
  return centreChains(normalScores(restrict(ordering, kept)), halves);
}

function worseScaleReduction(draws: SplitDraws, ordering: Ordering, bulk: CentredChains): number {
  const folded = rankNormalise(draws, fold(ordering, quantile(ordering, 0.5)));
  return Math.sqrt(Math.max(bulk.pooled / bulk.within, folded.pooled / folded.within));
}

function tailSize(draws: SplitDraws, ordering: Ordering): number {
  const sizeAt = (probability: number) =>
    effectiveSize(centreChains(indicateAtMost(draws, quantile(ordering, probability)), draws.halves));
  return Math.min(sizeAt(0.05), sizeAt(0.95));
}

function indicateAtMost({ values, kept }: SplitDraws, bound: number): Float64Array {
  const indicators = new Float64Array(kept);
  for (let i = 0; i < kept; i++) if (values[i] <= bound) indicators[i] = 1;
  return indicators;
}

function meanSize(draws: SplitDraws): number {
  return effectiveSize(centreChains(inUnitsOfRange(draws).subarray(0, draws.kept), draws.halves));
}

function meanError(draws: SplitDraws): number {
  return draws.range * Math.sqrt(variance(inUnitsOfRange(draws)) / meanSize(draws));
}

/** A copy whose squares neither underflow nor overflow, as those of a density far in a tail would. */
function inUnitsOfRange({ values, range }: SplitDraws): Float64Array {
  const scaled = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) scaled[i] = (values[i] - values[0]) / range;
  return scaled;
}
