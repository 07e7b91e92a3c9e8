import type { MixtureData } from "@dsba/location-scale";
import { totalCriteria, type TotalCriteria } from "@dsba/mcmc";
import { countText } from "../wording";
import { EXACT_CELLS } from "./interpolation";
import type { Pointwise } from "./pointwise";

/** PSIS-LOO, WAIC and LPML in the data's units. Larger is better in each `elpd` and in `lpml`. */
export type Loo = TotalCriteria["loo"] &
  Omit<TotalCriteria, "loo"> & {
    /** How many draws, evenly spaced, they come from. By default the most influential observations get more. */
    readonly draws: number;
  };

/** The draws that keep the criteria a small part of a fit's cost, and their error far below their `se`. */
export function criteriaDraws({ cells, censored, piles }: MixtureData): number {
  const rows = Math.min(cells.count.length, EXACT_CELLS) + 10 * censored.count.length + piles.count.length;
  // An interval with two ends is never interpolated, but with thousands of them each one's ratios barely vary.
  const twoEnded = censored.lower.filter((lower, i) => Number.isFinite(lower + censored.upper[i])).length;
  return Math.max(Math.min(1000, 1e6 / twoEnded), 100, 80_000 / rows);
}

export function totalLoo({ criteria, count, draws }: Pointwise): Loo {
  const { loo, waic, lpml } = totalCriteria(criteria, count);
  return { ...loo, waic, lpml, draws };
}

/** A warning if some observation's importance ratios are too heavy-tailed to trust, or nothing. */
export function paretoNotes({ highParetoK }: Pick<Loo, "highParetoK">): string[] {
  if (!(highParetoK > 0)) return [];
  return [
    `LOO is only approximate for ${countText(Math.ceil(highParetoK), "observation")} with a Pareto k above 0.7, ` +
      "as isolated values often have; the fit is unaffected, but do not rank models on a small LOO difference.",
  ];
}
