import type { ChainSettings } from "@dsba/mcmc";
import type { Settings } from "./settings";
import { LARGEST_DIVERGENT_SHARE, SMALLEST_ESS, type Verdict } from "./verdict";

/** Draws a chain before convergence is first judged. */
export const FIRST_DRAWS = 1000;

const DEFAULT_WARMUP = 500;
/**
 * Annealing starts with a likelihood worth this many observations. Under a weak one, jumps send components far from
 * the data, and are slow to bring them back.
 */
const FIRST_OBSERVATIONS = 60;
const FIRST_OBSERVATIONS_WITH_JUMPS = 1000;
/** R-hat is about 1 + 4/ESS for four chains that agree, so it passes reliably from about this ESS. */
const AMPLE_ESS = 2 * SMALLEST_ESS;

/**
 * The attempts, in order: the likelihood's power on the hottest rung, how many iterations an attempt is given to
 * show its pace, and the pace, in effective draws an iteration, below which the next is expected to be quicker.
 * From the third on, the model is also enlarged where the user allows it.
 */
const ATTEMPTS = [
  { hottest: 1, patience: 2000, slowestPace: 0.04 },
  { hottest: 0.15, patience: 3000, slowestPace: 0.025 },
  { hottest: 0.05, patience: 3000, slowestPace: 0.015 },
  { hottest: 0.01, patience: Infinity, slowestPace: 0 },
];
/** Jumps cost far less than tempering, so chains that have them start again with them below this pace. */
const SLOWEST_PACE_WITHOUT_JUMPS = 0.1;
/** An iteration with jumps costs about this many without. */
const JUMPING_COST = 1.7;
export const FIRST_ENLARGED_ATTEMPT = 2;
/** Neighbouring rungs' powers differ by about this factor. */
const RUNG_RATIO = 1.6;

const rungsOf = (attempt: number) =>
  Math.round(Math.log(1 / ATTEMPTS[attempt].hottest) / Math.log(RUNG_RATIO)) + 1;

export function chainSettings(
  settings: Settings,
  { observations, leastAnnealed = 0 }: { observations: number; leastAnnealed?: number },
  attempt: number,
  jumping = false,
): ChainSettings {
  const first = Math.max(jumping ? FIRST_OBSERVATIONS_WITH_JUMPS : FIRST_OBSERVATIONS, leastAnnealed);
  return {
    warmup: settings.warmup ?? DEFAULT_WARMUP,
    annealFrom: Math.min(first / observations, 1),
    ...(jumping && { jumping }),
    ...(attempt > 0 && { tempering: { rungs: rungsOf(attempt), hottest: ATTEMPTS[attempt].hottest } }),
  };
}

/** How an attempt stands. */
export interface Standing {
  readonly attempt: number;
  /** Whether the model has jumps that the chains do not yet make. */
  readonly jumpsUnused: boolean;
  readonly verdict: Verdict;
  readonly divergentShare: number;
  /** How many chains are caught in a far worse mode than the rest. */
  readonly stragglers: number;
  /** A chain's iterations since its draws began, and how many more the budget allows. */
  readonly iterations: number;
  readonly affordable: number;
  /** The iterations of a warm-up, and those of a draw. */
  readonly warmup: number;
  readonly thin: number;
}

export type Step =
  | { readonly action: "finish" | "give up" | "shorten steps" | "move stragglers" | "jump" | "escalate" }
  | { readonly action: "extend"; readonly iterations: number };

/** Samples longer while that is the quickest way to converge, and otherwise starts the next attempt. */
export function nextStep(standing: Standing): Step {
  const { attempt, jumpsUnused, verdict, divergentShare, stragglers, iterations, affordable, warmup, thin } =
    standing;
  if (divergentShare >= LARGEST_DIVERGENT_SHARE && affordable > iterations)
    return { action: "shorten steps" };
  if (verdict.converged) return { action: "finish" };
  if (stragglers > 0 && affordable > iterations) return { action: "move stragglers" };

  const firstRound = JUMPING_COST * (warmup + thin * FIRST_DRAWS);
  if (jumpsUnused && verdict.ess < SLOWEST_PACE_WITHOUT_JUMPS * iterations && affordable > firstRound)
    return { action: "jump" };
  const { patience, slowestPace } = ATTEMPTS[attempt];
  if (verdict.ess < slowestPace * iterations && (iterations >= patience || iterations > affordable / 16)) {
    const relativeCost =
      (rungsOf(attempt + 1) / rungsOf(attempt)) * (attempt + 1 >= FIRST_ENLARGED_ATTEMPT ? 2 : 1);
    if (affordable > relativeCost * (warmup + 2 * FIRST_DRAWS)) return { action: "escalate" };
  }
  const growth = Math.min(Math.max(AMPLE_ESS / verdict.ess, 1.5), 2.5);
  const more = Math.min((growth - 1) * iterations, affordable);
  return more < 0.1 * iterations
    ? { action: "give up" }
    : { action: "extend", iterations: iterations + more };
}
