import type { ChainState, Rung } from "./chain";
import { learnStretch } from "./stretch";

/** Directions are not learnt from fewer rows than this. */
const FEWEST_ROWS = 100;

/**
 * Gives chains on one target, at the same iteration, the same tuning: the geometric means of their scales, and the
 * medians of their step sizes and trajectory lengths. One chain's own are noisy, and suit only the region it has seen.
 *
 * Called 70% of the way through warm-up, it also finds the directions that the scales serve worst, and stretches
 * them. The rest of warm-up fits the step size to that.
 */
export function poolTuning(chains: readonly ChainState[]): void {
  chains[0].rungs.forEach((_, index) => poolRungs(chains.map((chain) => chain.rungs[index])));
}

function poolRungs(rungs: readonly Rung[]): void {
  const pooled = structuredClone(rungs[0].tuning);
  const { scale } = pooled;
  scale.set(
    scale.map((_, i) =>
      rungs.reduce((product, { tuning }) => product * tuning.scale[i] ** (1 / rungs.length), 1),
    ),
  );
  pooled.stepSize = median(rungs.map(({ tuning }) => tuning.stepSize));
  pooled.steps = median(rungs.map(({ tuning }) => tuning.steps));
  let variance = median(rungs.map(({ adaptation }) => adaptation.variance));

  const histories = rungs.map(({ adaptation }) => adaptation.history);
  if (histories.flat().length >= FEWEST_ROWS)
    variance = Math.max(variance - learnStretch(pooled, histories) / scale.length, 1);
  for (const { tuning, adaptation } of rungs) {
    Object.assign(tuning, structuredClone(pooled));
    Object.assign(adaptation, { variance, history: [] });
  }
}

function median(values: number[]): number {
  values.sort((a, b) => a - b);
  return Math.sqrt(values[(values.length - 1) >> 1] * values[values.length >> 1]);
}
