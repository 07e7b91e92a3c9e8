import type { Random } from "@dsba/random";
import { jumper } from "./jumps";
import { isokinetic } from "./samplers/isokinetic";
import {
  type Point,
  type Sampler,
  type Transition,
  type Tuning,
  evaluate,
  pointAt,
} from "./samplers/sampler";
import type { Target } from "./target";
import { type Ladder, initialLadder, respace, swapNeighbours } from "./tempering";
import {
  ANNEALING_ENDS,
  type Adaptation,
  adapt,
  annealedPower,
  endsWindow,
  initialAdaptation,
  initialTuning,
} from "./warmup";

export interface ChainSettings {
  /** The number of iterations that adapt the sampler. Their draws are not from the target. */
  readonly warmup: number;
  /** The likelihood's power at the start of warm-up; 1 by default. About 60/N suits N observations. */
  readonly annealFrom?: number;
  /** Parallel tempering: the number of rungs, and the likelihood's power on the last, which may be 0. */
  readonly tempering?: { readonly rungs: number; readonly hottest: number };
  /** Whether the target's `jumps` follow each transition of the first rung. */
  readonly jumping?: boolean;
}

export interface Rung {
  point: Point;
  readonly tuning: Tuning;
  readonly adaptation: Adaptation;
}

/** All that a chain carries between iterations. It is plain data, so it can be stored or sent to a worker. */
export interface ChainState {
  readonly settings: ChainSettings;
  iteration: number;
  /** The draw is the first rung's point. Without tempering there is no other. */
  readonly rungs: readonly Rung[];
  readonly ladder: Ladder;
}

export function startChain(position: Float64Array, settings: ChainSettings): ChainState {
  const { rungs, hottest } = settings.tempering ?? { rungs: 1, hottest: 1 };
  const { length } = position;
  return {
    settings,
    iteration: 0,
    rungs: Array.from({ length: rungs }, () => ({
      point: pointAt(position),
      tuning: initialTuning(length),
      adaptation: initialAdaptation(length),
    })),
    ladder: initialLadder(rungs, hottest, (settings.annealFrom ?? 1) / 100),
  };
}

/** Makes a chain evaluate its points again, as it must when its target has been changed. */
export function forgetTarget({ rungs }: ChainState): void {
  for (const { point } of rungs) point.power = NaN;
}

/**
 * Returns the function that advances a chain on `target` by one iteration, in place. It reports the first rung's
 * transition, with the gradients of all rungs.
 *
 * @example
 * const step = chainStepper(target);
 * const chain = startChain(start, { warmup: 500 });
 * while (chain.iteration < 1500) step(chain, random); // the draw is chain.rungs[0].point.position
 */
export function chainStepper(
  target: Target,
  sampler: Sampler = isokinetic,
): (chain: ChainState, random: Random) => Transition {
  const transition = sampler(target);
  const jump = jumper(target);
  return (chain, random) => {
    const { rungs, ladder, iteration } = chain;
    const { warmup, annealFrom = 1, jumping } = chain.settings;
    const warming = iteration < warmup;
    const ceiling = warming ? annealedPower(annealFrom, iteration, warmup) : 1;
    const advance = (index: number) => {
      const { point, tuning, adaptation } = rungs[index];
      const power = Math.min(ladder.powers[index], ceiling);
      if (point.power !== power) evaluate(target, point, power);
      const result = transition(point, tuning, random);
      if (warming) adapt(tuning, adaptation, point, result.acceptance, iteration, warmup);
      if (!jumping || index > 0) return result;
      return { ...result, gradients: result.gradients + jump(point, tuning, random) };
    };

    chain.iteration++;
    const first = advance(0);
    if (rungs.length === 1) return first;
    let { gradients } = first;
    for (let index = 1; index < rungs.length; index++) gradients += advance(index).gradients + 1;
    swapNeighbours(rungs, ladder, iteration, random);
    if (iteration < ANNEALING_ENDS * warmup) ladder.refusals.fill(0);
    else if (warming && endsWindow(iteration, warmup)) respace(ladder);
    return { ...first, gradients };
  };
}
