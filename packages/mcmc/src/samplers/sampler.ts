import type { Random } from "@dsba/random";
import type { Target } from "../target";

/** A position, with what the target gave there at `power`. */
export interface Point {
  position: Float64Array;
  gradient: Float64Array;
  logDensity: number;
  logLikelihood: number;
  power: number;
}

/** The number of directions that a tuning stretches. */
export const DIRECTIONS = 4;

/** What warm-up chooses. Lengths are in units of `scale`, per coordinate. */
export interface Tuning {
  stepSize: number;
  /** The number of steps in a typical trajectory. */
  steps: number;
  readonly scale: Float64Array;
  /**
   * Orthonormal or zero directions in the scaled coordinates, entry i of direction k at `DIRECTIONS * i + k`, and
   * the factor by which moves along each are lengthened. A sampler may ignore them.
   */
  readonly directions: Float64Array;
  readonly stretch: Float64Array;
}

/** What one transition did. */
export interface Transition {
  /** The Metropolis probability of its proposal, which warm-up steers. */
  readonly acceptance: number;
  /** Whether the energy error was above 1,000, or not a number. */
  readonly divergent: boolean;
  readonly gradients: number;
}

/**
 * Builds a transition that leaves the target invariant at the point's power, and moves the point in place.
 * It carries nothing from one call to the next, so a chain can be saved between any two.
 */
export type Sampler = (target: Target) => (point: Point, tuning: Tuning, random: Random) => Transition;

/** Brings a point up to date with its position, at `power`. */
export function evaluate(target: Target, point: Point, power: number): void {
  point.logDensity = target.logDensity(point.position, point.gradient, power);
  point.logLikelihood = target.logLikelihood ?? 0;
  point.power = power;
}

/** A point at a copy of `position`, not yet evaluated. */
export function pointAt(position: Float64Array): Point {
  const gradient = new Float64Array(position.length);
  return { position: position.slice(), gradient, logDensity: NaN, logLikelihood: NaN, power: NaN };
}

export function copyPoint(from: Point, to: Point): void {
  to.position.set(from.position);
  to.gradient.set(from.gradient);
  to.logDensity = from.logDensity;
  to.logLikelihood = from.logLikelihood;
  to.power = from.power;
}
