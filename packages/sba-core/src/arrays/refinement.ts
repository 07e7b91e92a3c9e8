import { InputError } from "../input-error";
import type { Measure } from "../measure";

/** A measure cut by row n of its array into 2ⁿ intervals. */
export interface Refinement {
  /** Row n + 1: each interval's barycenter at an even index, and the cuts between them. */
  readonly row: Float64Array;
  readonly masses: Float64Array;
  /** Σ ∫ (x − barycenter)² dG over the intervals. */
  readonly squaredError: number;
}

/** The measure as one interval. Refuses a measure with no finite mean. */
export function unrefined(measure: Measure): Refinement {
  const { mean, variance } = measure;
  if (!Number.isFinite(mean)) {
    throw new InputError(
      `${measure} has no finite mean, so it has no barycenters; restrict it to an interval or use a lighter tail`,
      "measure",
    );
  }
  return { row: Float64Array.of(mean), masses: Float64Array.of(1), squaredError: variance };
}

/**
 * Cuts every interval at its barycenter, at the cost of two slices each. An interval that doubles cannot
 * split into a < L < m < R ≤ b is a point mass: it repeats its barycenter and sends its mass left.
 */
export function refine(measure: Measure, { row, masses }: Refinement): Refinement {
  const nextRow = new Float64Array(2 * row.length + 1);
  const nextMasses = new Float64Array(2 * masses.length);
  let squaredError = 0;
  for (let i = 0; i < masses.length; i++) {
    const node = row[2 * i];
    const lower = i > 0 ? row[2 * i - 1] : -Infinity;
    const upper = i < masses.length - 1 ? row[2 * i + 1] : Infinity;
    if (i > 0) nextRow[4 * i - 1] = lower;
    nextRow[4 * i] = nextRow[4 * i + 1] = nextRow[4 * i + 2] = node;
    nextMasses[2 * i] = masses[i];
    if (masses[i] === 0 || node === upper) continue;

    const right = measure.slice(node, upper);
    if (!(right.mass > 0 && node < right.barycenter && right.barycenter <= upper)) continue;
    const left = measure.slice(lower, node);
    if (!(left.mass > 0 && lower < left.barycenter && left.barycenter < node)) continue;
    nextRow[4 * i] = left.barycenter;
    nextRow[4 * i + 2] = right.barycenter;
    nextMasses[2 * i] = left.mass;
    nextMasses[2 * i + 1] = right.mass;
    squaredError += left.mass * left.variance + right.mass * right.variance;
  }
  return { row: nextRow, masses: nextMasses, squaredError };
}

/** The refinement with 2^depth intervals. */
export function refineTo(measure: Measure, depth: number): Refinement {
  let refinement = unrefined(measure);
  for (let level = 0; level < depth; level++) refinement = refine(measure, refinement);
  return refinement;
}

/** Σ ∫ |x − m| dG over the intervals. Deviations from a barycenter balance, so this is twice those below it. */
export function absoluteError(measure: Measure, { row, masses }: Refinement): number {
  let sum = 0;
  for (let i = 0; i < masses.length; i++) {
    if (masses[i] === 0) continue;
    const { mass, barycenter } = measure.slice(i > 0 ? row[2 * i - 1] : -Infinity, row[2 * i]);
    if (mass > 0) sum += mass * Math.max(0, row[2 * i] - barycenter);
  }
  return 2 * sum;
}
