/**
 * A low-rank correction to the per-coordinate scales. With C and F the covariances of the scaled position and of
 * the scaled gradient, a perfect metric has C = F. The directions in which they differ most are the extreme
 * eigenvectors of C − F, and each is stretched by (vᵀCv / vᵀFv)^¼, the rule that the scales follow too.
 *
 * @module
 */
import { DIRECTIONS, type Tuning } from "./samplers/sampler";

const POWER_ITERATIONS = 10;

/**
 * Sets the `directions` and `stretch` that suit a tuning's `scale`, and returns how much they shrink the total
 * variance of the scaled position. Each history is one chain's rows: a position, then its gradient.
 */
export function learnStretch(tuning: Tuning, histories: readonly (readonly Float64Array[])[]): number {
  const { scale, directions, stretch } = tuning;
  const positions = histories.flatMap((rows) =>
    centred(
      rows,
      0,
      scale.map((unit) => 1 / unit),
    ),
  );
  const gradients = histories.flatMap((rows) => centred(rows, scale.length, scale));
  const found: Float64Array[] = [];
  let shrinkage = 0;
  directions.fill(0);
  stretch.fill(1);

  for (let k = 0; k < Math.min(DIRECTIONS, scale.length); k++) {
    let direction = orthonormal(
      positions[k].map((x, i) => x + gradients[k][i]),
      found,
    );
    for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
      const image = new Float64Array(scale.length);
      for (const row of positions) addTo(image, row, dot(row, direction));
      for (const row of gradients) addTo(image, row, -dot(row, direction));
      // The shift parts two eigenvalues of equal size and opposite sign.
      addTo(image, direction, dot(image, direction) / 2);
      direction = orthonormal(image, found);
    }
    const [spread, stiffness] = [positions, gradients].map(
      (rows) => rows.reduce((sum, row) => sum + dot(row, direction) ** 2, 0) / rows.length,
    );
    if (!(spread / stiffness > 0 && spread / stiffness < Infinity)) break;
    found.push(direction);
    direction.forEach((value, i) => (directions[DIRECTIONS * i + k] = value));
    stretch[k] = (spread / stiffness) ** 0.25;
    shrinkage += spread - Math.sqrt(spread * stiffness);
  }
  return shrinkage;
}

/** The entries from `offset` on, less their mean, times `factor`. Chains are centred apart, as they may differ in mode. */
function centred(rows: readonly Float64Array[], offset: number, factor: Float64Array): Float64Array[] {
  const parts = rows.map((row) => row.slice(offset, offset + factor.length));
  const mean = new Float64Array(factor.length);
  for (const part of parts) addTo(mean, part, 1 / parts.length);
  for (const part of parts) for (let i = 0; i < part.length; i++) part[i] = (part[i] - mean[i]) * factor[i];
  return parts;
}

/** Gram–Schmidt. */
function orthonormal(vector: Float64Array, others: readonly Float64Array[]): Float64Array {
  for (const other of others) addTo(vector, other, -dot(vector, other));
  const norm = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / norm);
}

function dot(x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}

function addTo(target: Float64Array, x: Float64Array, factor: number): void {
  for (let i = 0; i < x.length; i++) target[i] += factor * x[i];
}
