import type { Random } from "@dsba/random";
import { type Point, type Tuning, copyPoint, evaluate, pointAt } from "./samplers/sampler";
import type { Target } from "./target";

/**
 * The tries for each step of a trajectory, were one to cost a gradient. Most are void, so together they take no
 * longer than the trajectory.
 */
const TRIES_PER_STEP = 8;

/**
 * Builds the Metropolis–Hastings steps for a target's `jumps`. They move the point in place, and return their cost
 * in gradients. Their number depends on the tuning alone, as it must for the target to stay invariant.
 */
export function jumper(target: Target): (point: Point, tuning: Tuning, random: Random) => number {
  const { jumps } = target;
  if (!jumps) return () => 0;
  const proposed = pointAt(new Float64Array(target.dimension));
  return (point, { steps }, random) => {
    let evaluations = 0;
    jumps.leave(point.position);
    for (let tries = (TRIES_PER_STEP * steps) / jumps.cost; tries > 0; tries--) {
      const logRatio = jumps.propose(proposed.position, random);
      if (!(logRatio > -Infinity)) continue;
      evaluate(target, proposed, point.power);
      evaluations++;
      if (random.exponential() > point.logDensity - proposed.logDensity - logRatio) {
        copyPoint(proposed, point);
        jumps.leave(point.position);
      }
    }
    return Math.ceil(evaluations * jumps.cost);
  };
}
