/** A generalised Pareto law on (0, ∞), with survival function (1 + shape·x/scale)^(−1/shape). */
export interface Pareto {
  readonly shape: number;
  readonly scale: number;
}

/**
 * Fits exceedances, largest first, by Zhang and Stephens (2009): the posterior mean of θ = −shape/scale
 * over a grid of 30 + √n points. As in R's `loo`, the shape is then drawn towards ½ by ten pseudo-values.
 * It is NaN when a quarter of the exceedances are 0.
 */
export function fitPareto(exceedances: Float64Array): Pareto {
  const { length } = exceedances;
  const gridSize = 30 + Math.floor(Math.sqrt(length));
  const lowerQuartile = exceedances[length - Math.floor(length / 4 + 0.5)];

  // A running weighted mean, with weights kept relative to the largest profile likelihood so far.
  let peak = -Infinity;
  let mass = 0;
  let moment = 0;
  for (let point = 0; point < gridSize; point++) {
    const theta = 1 / exceedances[0] + (1 - Math.sqrt(gridSize / (point + 0.5))) / (3 * lowerQuartile);
    const shape = shapeGiven(theta, exceedances);
    const profile = length * (Math.log(-theta / shape) - shape - 1);
    if (profile > peak) {
      const shrink = Math.exp(peak - profile);
      mass = mass * shrink + 1;
      moment = moment * shrink + theta;
      peak = profile;
    } else {
      const weight = Math.exp(profile - peak);
      mass += weight;
      moment += weight * theta;
    }
  }
  const theta = moment / mass;
  const shape = shapeGiven(theta, exceedances);
  return { shape: (length * shape + 5) / (length + 10), scale: -shape / theta };
}

/** The value that the law exceeds with probability `survival`. */
export function paretoUpperQuantile({ shape, scale }: Pareto, survival: number): number {
  return (scale * Math.expm1(-shape * Math.log(survival))) / shape;
}

/** The mean of log(1 − θx), as the logarithm of a product: one logarithm, and one more near each overflow. */
function shapeGiven(theta: number, exceedances: Float64Array): number {
  let logarithm = 0;
  let product = 1;
  for (let i = 0; i < exceedances.length; i++) {
    const factor = 1 - theta * exceedances[i];
    const next = product * factor;
    if (next > 1e-300 && next < 1e300) {
      product = next;
    } else {
      logarithm += Math.log(product);
      product = factor;
    }
  }
  return (logarithm + Math.log(product)) / exceedances.length;
}
