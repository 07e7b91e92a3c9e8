/**
 * Keeps a run of coordinates s, each the logarithm of a positive number, between two bounds, either of which may be
 * infinite. The sampler moves z, with e^s = (e^z + L) / (1 + e^z / U) for the bounds' exponentials L and U, so s is
 * close to z away from the bounds and there is no wall to hit.
 */
export class Bounds {
  /** ds/dz, and the derivative of its logarithm. */
  private readonly slope: Float64Array;
  private readonly curvature: Float64Array;

  constructor(
    private readonly first: number,
    private readonly end: number,
    private readonly least: number,
    private readonly most: number,
  ) {
    this.slope = new Float64Array(end - first);
    this.curvature = new Float64Array(end - first);
  }

  /** Turns z and e^z into s and e^s. */
  forward(value: Float64Array, exponential: Float64Array): void {
    const { first, least, most } = this;
    for (let i = first; i < this.end; i++) {
      const free = exponential[i];
      const pastLower = free / (free + least);
      const beforeUpper = 1 / (1 + free / most);
      exponential[i] = (free + least) * beforeUpper;
      value[i] = Math.log(exponential[i]);
      this.slope[i - first] = pastLower * beforeUpper * (1 - least / most);
      this.curvature[i - first] = beforeUpper - pastLower;
    }
  }

  logJacobian(): number {
    return this.slope.reduce((sum, slope) => sum + Math.log(slope), 0);
  }

  /** Turns a gradient in s into the gradient in z, with the Jacobian's. */
  backward(gradient: Float64Array): void {
    const { first, slope, curvature } = this;
    for (let i = 0; i < slope.length; i++)
      gradient[first + i] = gradient[first + i] * slope[i] + curvature[i];
  }

  /** Turns s into z. */
  invert(position: Float64Array): void {
    for (let i = this.first; i < this.end; i++) {
      const value = Math.exp(position[i]);
      position[i] = Math.log((value - this.least) / (1 - value / this.most));
    }
  }
}

/** The bounds for coordinates `first` up to `end`, given in either order, or nothing if both are infinite. */
export function boundsOf(first: number, end: number, ends: readonly number[]): Bounds | undefined {
  if (!ends.some(Number.isFinite)) return undefined;
  return new Bounds(first, end, Math.exp(Math.min(...ends)), Math.exp(Math.max(...ends)));
}
