import type { PointwiseCriteria } from "@dsba/mcmc";
import { thin } from "./draw-selection";

/** From 1,000 draws a Pareto k errs by about 0.1, so one above this may truly be above 0.7. */
const DOUBTFUL_K = 0.4;
/** The variance of a log-likelihood at which R's `loo` stops trusting WAIC. */
const DOUBTFUL_VARIANCE = 0.4;
const MOST_ROWS = 12;
const MOST_DRAWS = 16_000;

/**
 * Criteria that came from `used` of `available` draws, with those of the few most influential observations
 * evaluated again on all the draws. A heavy tail of importance ratios shows only in rare draws, which thinning loses.
 */
export function recheckInfluential(
  criteria: readonly PointwiseCriteria[],
  { used, available }: { used: number; available: number },
  evaluate: (ascendingRows: readonly number[], draws: Int32Array) => readonly PointwiseCriteria[],
): readonly PointwiseCriteria[] {
  const rows = [...criteria.keys()]
    .filter((row) => criteria[row].paretoK > DOUBTFUL_K || criteria[row].pWaic > DOUBTFUL_VARIANCE)
    .sort((a, b) => criteria[b].pWaic - criteria[a].pWaic)
    .slice(0, MOST_ROWS)
    .sort((a, b) => a - b);
  if (rows.length === 0 || used >= Math.min(available, MOST_DRAWS)) return criteria;
  const again = evaluate(rows, thin(available, MOST_DRAWS));
  const rechecked = [...criteria];
  rows.forEach((row, i) => (rechecked[row] = again[i]));
  return rechecked;
}
