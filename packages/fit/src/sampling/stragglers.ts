import type { Chains } from "./crew";

/** In sds of a chain's log-likelihood: chains within the first of the best agree with it, and one past the second is lost. */
const AGREEING = 1;
const LOST = 6;
/** A mode that fits worse by less than this may make up for it in prior volume. */
const LEAST_GAP = 30;

/** A chain that is to go on from where another stands. */
export interface Straggler {
  readonly chain: number;
  readonly leader: number;
}

/**
 * The chains caught in a mode that fits far worse than one which at least half of them, and at least two, found on
 * their own. With many observations tempering cannot free them, and their mode holds next to no probability.
 * `logLikelihood` holds chain after chain.
 */
export function findStragglers(logLikelihood: Float64Array, chains: number): Straggler[] {
  const length = logLikelihood.length / chains;
  const levels = Array.from({ length: chains }, (_, chain) => {
    const values = logLikelihood.subarray(chain * length, (chain + 1) * length);
    const mean = values.reduce((sum, value) => sum + value, 0) / length;
    const sd = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / length);
    return { chain, mean, sd };
  });
  const best = levels.reduce((top, level) => (level.mean > top.mean ? level : top));
  const leaders = levels.filter(({ mean }) => best.mean - mean <= AGREEING * best.sd);
  if (leaders.length < Math.max(2, chains / 2)) return [];
  return levels
    .filter(({ mean }) => best.mean - mean > Math.max(LOST * best.sd, LEAST_GAP))
    .map(({ chain }, i) => ({ chain, leader: leaders[i].chain }));
}

/** Each straggler takes its leader's position and tuning, and keeps its own random stream. */
export function moveStragglers({ each }: Chains<unknown>, stragglers: readonly Straggler[]): void {
  for (const { chain, leader } of stragglers)
    each[chain].progress = { ...each[chain].progress, parts: structuredClone(each[leader].progress.parts) };
}
