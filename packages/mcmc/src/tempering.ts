/**
 * Non-reversible parallel tempering (Syed, Bouchard-Côté, Deligiannidis and Doucet, 2022). Rung 0 has the
 * likelihood at full power, and each later rung has less of it.
 *
 * @module
 */
import type { Random } from "@dsba/random";
import type { Point } from "./samplers/sampler";

export interface Ladder {
  readonly powers: Float64Array;
  /** For each rung but the last: the total probability of refusing a swap with the next, since `respace`. */
  readonly refusals: Float64Array;
}

/** Geometric powers from 1 to `hottest`. A ladder down to 0 gets there from `smallest`. */
export function initialLadder(rungs: number, hottest: number, smallest: number): Ladder {
  const [end, steps] = hottest > 0 ? [hottest, rungs - 1] : [smallest, rungs - 2];
  const powers = Float64Array.from({ length: rungs }, (_, rung) =>
    rung === 0 ? 1 : rung > steps ? 0 : end ** (rung / steps),
  );
  return { powers, refusals: new Float64Array(rungs - 1) };
}

/** Offers swaps between the even pairs of neighbours in even rounds, and the odd pairs in odd ones. */
export function swapNeighbours(
  rungs: readonly { point: Point }[],
  { refusals }: Ladder,
  round: number,
  random: Random,
): void {
  const probabilities = refusals.map((_, rung) => {
    const [cold, hot] = [rungs[rung].point, rungs[rung + 1].point];
    return Math.min(1, Math.exp((cold.power - hot.power) * (hot.logLikelihood - cold.logLikelihood))) || 0;
  });
  probabilities.forEach((probability, rung) => {
    refusals[rung] += 1 - probability;
    if (rung % 2 === round % 2 && random.uniform() < probability) {
      [rungs[rung].point, rungs[rung + 1].point] = [rungs[rung + 1].point, rungs[rung].point];
    }
  });
}

/** Moves the inner powers so that every pair refuses about equally often, and starts counting again. */
export function respace({ powers, refusals }: Ladder): void {
  const old = powers.slice();
  // A floor on each pair's share keeps rungs from piling up after a short, noisy window.
  const floor = (0.1 * refusals.reduce((sum, refusal) => sum + refusal, 0)) / refusals.length + 1e-9;
  const barriers = refusals.map((refusal) => refusal + floor);
  const share = barriers.reduce((sum, barrier) => sum + barrier, 0) / barriers.length;
  for (let rung = 1, pair = 0, passed = 0; rung < powers.length - 1; rung++) {
    while (passed + barriers[pair] < rung * share) passed += barriers[pair++];
    const along = (rung * share - passed) / barriers[pair];
    const [cold, hot] = [old[pair], old[pair + 1]];
    powers[rung] = hot > 0 ? cold * (hot / cold) ** along : cold * (1 - along) ** 2;
  }
  refusals.fill(0);
}
