import type { ChainSettings } from "@dsba/mcmc";
import type { Settings } from "./settings";
import { LARGEST_DIVERGENT_SHARE, SMALLEST_ESS, type Verdict } from "./verdict";

const P = (globalThis as any).P ?? {};
/** Draws a chain before convergence is first judged. */
export const FIRST_DRAWS = 1000;

const DEFAULT_WARMUP = P.W ?? 500;
/** Annealing starts with a likelihood worth this many observations. */
const FIRST_OBSERVATIONS = 60;
/** Chains are judged to disagree, and not merely to be slow, if their ESS is this low after this many iterations. */
const HOPELESS_ESS = 50;
const PATIENCE = 8 * FIRST_DRAWS;
const LONGEST_ATTEMPT = 200 * FIRST_DRAWS;

export function chainSettings(
  settings: Settings,
  observations: number,
  attempt: number,
  tempered: boolean,
): ChainSettings {
  const annealFrom = Math.min(FIRST_OBSERVATIONS / observations, 1);
  const warmup = settings.warmup ?? DEFAULT_WARMUP * (attempt > 0 ? 2 : 1);
  if (!tempered) return { warmup, annealFrom };
  const hottest = Math.min(Math.max(annealFrom, 0.02), 0.2);
  return { warmup, annealFrom, tempering: { rungs: Math.ceil(2.5 * Math.log(1 / hottest)) + 1, hottest } };
}

/** How an attempt stands. Work is in the budget's units. */
export interface Standing {
  readonly verdict: Verdict;
  readonly divergentShare: number;
  /** A chain's iterations since its draws began. */
  readonly iterations: number;
  readonly work: number;
  readonly workPerIteration: number;
  readonly budgetLeft: number;
  readonly canEnlarge: boolean;
  readonly tempered: boolean;
}

export type Step =
  | { readonly action: "finish" | "give up" | "shorten steps" | "enlarge" | "temper" }
  | { readonly action: "extend"; readonly iterations: number };

/** Samples longer while that is helping; otherwise starts again with a larger model, and last with tempering. */
export function nextStep({
  verdict,
  divergentShare,
  iterations,
  work,
  workPerIteration,
  budgetLeft,
  canEnlarge,
  tempered,
}: Standing): Step {
  const affordable = budgetLeft / workPerIteration;
  if (divergentShare >= LARGEST_DIVERGENT_SHARE && affordable > iterations)
    return { action: "shorten steps" };
  if (verdict.converged) return { action: "finish" };

  const slow = iterations >= LONGEST_ATTEMPT || work > budgetLeft / 4;
  const disagree = verdict.ess < HOPELESS_ESS && (iterations >= PATIENCE || slow);
  if ((disagree || (slow && verdict.ess < SMALLEST_ESS / 2)) && !tempered) {
    const warmupsLeft = affordable / (2 * DEFAULT_WARMUP + FIRST_DRAWS);
    if (canEnlarge && warmupsLeft > 4) return { action: "enlarge" };
    if (warmupsLeft > 20) return { action: "temper" };
  }
  const growth = Math.min(Math.max((1.3 * SMALLEST_ESS) / verdict.ess, 1.5), 2);
  const more = Math.min((growth - 1) * iterations, affordable);
  return more < 0.1 * iterations
    ? { action: "give up" }
    : { action: "extend", iterations: iterations + more };
}
