import { isExact, isTied, type Group } from "./group";

/** A value this share of a step from a lattice point is on it. */
const TOLERANCE = 0.01;
/** A lattice may miss this share of the observations, not counting the commonest value. */
const UNROUNDED_SHARE = 0.1;
/** Values closer than this share of the central range differ only by float noise. */
const NOISE = 1e-7;
/** Candidate steps are these quantiles of the gaps, and whole fractions of the smallest gap. */
const GAP_QUANTILES = [0, 0.02, 0.1, 0.25, 0.5];
const GAP_DIVISORS = [2, 3, 4, 5, 7];

interface Point {
  readonly value: number;
  size: number;
}

interface Resolution {
  readonly step: number;
  /** False if the step is only the median gap between values. */
  readonly lattice: boolean;
}

/** Known data values, ascending, with those that differ only by float noise made one. */
function distinctPoints(groups: readonly Group[]): Point[] {
  const margin = groups.length >> 2;
  const noise = NOISE * (groups[groups.length - 1 - margin].mean - groups[margin].mean);
  const points: Point[] = [];
  const add = (value: number, size: number) => {
    const last = points.at(-1);
    if (!last || value - last.value > noise + 4 * Number.EPSILON * Math.abs(value))
      points.push({ value, size });
    else if (value >= last.value) last.size += size;
  };
  for (const group of groups) {
    add(group.min, isExact(group) ? group.size : 1);
    if (!isExact(group)) add(group.max, 1);
  }
  return points;
}

function sortedGaps(points: readonly Point[]): Float64Array {
  const gaps = new Float64Array(Math.max(0, points.length - 1));
  for (let i = 0; i < gaps.length; i++) gaps[i] = points[i + 1].value - points[i].value;
  return gaps.sort();
}

/** The shortest decimal within `error` of `value`. */
function shortestDecimal(value: number, error: number): number {
  for (let digits = 1; digits < 7; digits++) {
    const decimal = Number(value.toPrecision(digits));
    if (Math.abs(decimal - value) <= error) return decimal;
  }
  return value;
}

/**
 * Walks outwards from the commonest value, refining the step at each lattice point so that its error does not
 * build up. Returns the refined step if nearly all observations are on the lattice and it explains their ties.
 */
function fitLattice(
  points: readonly Point[],
  anchor: number,
  candidate: number,
  merged: boolean,
): number | undefined {
  const others = points.reduce((sum, point) => sum + point.size, 0) - points[anchor].size;
  let step = candidate;
  let reach = 0;
  let residual = 0;
  let missed = 0;
  let hits = 0;
  let adjacent = 0;
  let tiedHits = 0;
  let tiedMisses = 0;
  for (const direction of [1, -1]) {
    let previous = 0;
    for (let i = anchor + direction; i >= 0 && i < points.length; i += direction) {
      const { value, size } = points[i];
      const distance = Math.abs(value - points[anchor].value);
      const steps = Math.round(distance / step);
      const error = Math.abs(distance - steps * step);
      if (steps === previous || error > TOLERANCE * step) {
        missed += size;
        if (size > 1) tiedMisses++;
        if (missed > UNROUNDED_SHARE * others) return undefined;
        continue;
      }
      hits++;
      if (size > 1) tiedHits++;
      if (steps === previous + 1) adjacent++;
      previous = steps;
      residual = Math.max(residual, error + Number.EPSILON * Math.abs(value));
      if (steps > reach) [step, reach] = [distance / steps, steps];
    }
  }
  // Two piles always lie on some lattice, and heaps lie on a coarser one than the values between them.
  if ((missed > 0 && hits < 2) || 3 * tiedMisses > tiedHits) return undefined;
  // Rounding makes neighbouring lattice points about twice as often as it makes ties. Merged groups hide both.
  if (!merged && tiedHits > 4 + 2 * adjacent) return undefined;
  return shortestDecimal(step, (2 * residual) / reach);
}

/**
 * The step to which ascending groups were rounded, or 0 if nothing is tied. It is the coarsest lattice that holds
 * nine tenths of the observations. Ties that no lattice explains take the median gap between distinct values.
 */
export function inferResolution(groups: readonly Group[]): Resolution {
  const none = { step: 0, lattice: false };
  if (groups.length < 2) return none;
  const points = distinctPoints(groups);
  const hasTies = groups.some(isTied);
  const nearTies = groups.length - points.length > groups.length / 10;
  if (points.length < 2 || !(hasTies || nearTies)) return none;

  const gaps = sortedGaps(points);
  const candidates = new Set(GAP_DIVISORS.map((divisor) => gaps[0] / divisor));
  for (const some of [gaps, sortedGaps(points.filter((point) => point.size > 1))]) {
    if (some.length > 0) for (const p of GAP_QUANTILES) candidates.add(some[Math.floor(p * some.length)]);
  }
  const merged = !groups.every(isExact);
  const anchor = points.reduce((best, point, i) => (point.size > points[best].size ? i : best), 0);
  for (const candidate of [...candidates].sort((a, b) => b - a)) {
    const step = fitLattice(points, anchor, candidate, merged);
    if (step !== undefined) return { step, lattice: true };
  }
  if (!hasTies) return none;
  // Half of the gaps among merged groups lie within a group, and span many values.
  const middle = gaps.length >> (merged ? 2 : 1);
  const noise = 2 * Number.EPSILON * Math.abs(points[anchor].value);
  return { step: shortestDecimal(gaps[middle], noise + 1e-12 * gaps[middle]), lattice: false };
}
