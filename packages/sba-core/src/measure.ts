/** What a measure G holds in one interval. */
export interface Slice {
  readonly mass: number;
  /** E[X | X in the interval]. Meaningless without mass. */
  readonly barycenter: number;
  /** Var[X | X in the interval]. Meaningless without mass. */
  readonly variance: number;
}

/** The two tails of a distribution and their inverses, each accurate where it is small. */
export interface Tails {
  /** P(X ≤ x). */
  cdf(x: number): number;
  /** P(X > x). */
  survival(x: number): number;
  /** The smallest x with cdf(x) ≥ p. */
  quantile(p: number): number;
  /** The smallest x with survival(x) ≤ q. */
  upperQuantile(q: number): number;
}

/** A probability measure on the real line. */
export interface Measure extends Tails {
  /** The ends of the support, infinite where it is unbounded. */
  readonly lower: number;
  readonly upper: number;
  /** Infinite or NaN when there is no finite mean. */
  readonly mean: number;
  /** Infinity when there is no finite second moment. */
  readonly variance: number;
  /** The point masses, in increasing order. Absent when there are none. */
  readonly atoms?: ArrayLike<number>;
  /** The mass, barycenter and variance of (lower, upper]. */
  slice(lower: number, upper: number): Slice;
  /** ∫ x dG over (lower, upper]. */
  partialMean(lower: number, upper: number): number;
  /** A short name for messages. */
  toString(): string;
}

/** A named distribution with a density. */
export interface Law extends Measure {
  /** The name as Stan spells it, such as `student_t`. */
  readonly name: string;
  readonly parameters: readonly number[];
  logDensity(x: number): number;
  /** d logDensity / dx, inside the support. */
  score(x: number): number;
  /** log cdf(x), finite even where the cdf underflows. */
  logCdf(x: number): number;
  /** log survival(x), finite even where the survival function underflows. */
  logSurvival(x: number): number;
  /** Stan's notation, which `parseLaw` reads back exactly. */
  toString(): string;
}

export const EMPTY_SLICE: Slice = { mass: 0, barycenter: NaN, variance: NaN };

/** ∫ x dG over a slice, which is 0 when it has no mass. */
export function firstMoment({ mass, barycenter }: Slice): number {
  return mass > 0 ? mass * barycenter : 0;
}

/** The union of two disjoint slices, by the pairwise update of Chan, Golub and LeVeque. */
export function joinSlices(first: Slice, second: Slice): Slice {
  if (!(second.mass > 0)) return first;
  if (!(first.mass > 0)) return second;
  const mass = first.mass + second.mass;
  const firstShare = first.mass / mass;
  const secondShare = second.mass / mass;
  const gap = second.barycenter - first.barycenter;
  if (!Number.isFinite(gap))
    return { mass, barycenter: first.barycenter + second.barycenter, variance: Infinity };
  return {
    mass,
    barycenter:
      firstShare >= secondShare ? first.barycenter + secondShare * gap : second.barycenter - firstShare * gap,
    variance:
      firstShare * first.variance + secondShare * second.variance + firstShare * gap * secondShare * gap,
  };
}
