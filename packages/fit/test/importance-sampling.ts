// The depth-2 parsimonious model, written from its definition. It imports nothing, so that it shares no mistake with
// the sampler.

type Uniform = () => number;
type Density = (y: number) => number;

export interface NaiveModel {
  readonly kernel: (mean: number, dispersion: number) => Density;
  /** The u-quantile of the base law restricted to (lower, upper). */
  readonly base: (lower: number, upper: number, u: number) => number;
  readonly mean: (uniform: Uniform) => number;
  /** Draws what the dispersions share, and returns the function that draws each. */
  readonly dispersions: (uniform: Uniform) => () => number;
  /** The value of a point mass, whose probability is uniform. */
  readonly pile?: number;
}

export interface NaiveMixture {
  readonly mean: number;
  readonly pile: number;
  /** Weights sum to 1 − `pile`. */
  readonly components: { weight: number; atom: number; dispersion: number }[];
  readonly density: Density;
}

export interface Estimate {
  readonly mean: number;
  readonly se: number;
}

/** Stirling's series, after raising the argument past 8. */
function logGamma(x: number): number {
  if (x < 8) return logGamma(x + 1) - Math.log(x);
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + 1 / (12 * x) - 1 / (360 * x ** 3);
}

export const normalDensity: NaiveModel["kernel"] = (mean, variance) => (y) =>
  Math.exp(-((y - mean) ** 2) / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);

export const gammaDensity: NaiveModel["kernel"] = (mean, shape) => {
  const constant = shape * Math.log(shape / mean) - logGamma(shape);
  return (y) => Math.exp(constant + (shape - 1) * Math.log(y) - (shape * y) / mean);
};

export const betaDensity: NaiveModel["kernel"] = (mean, precision) => {
  const [a, b] = [mean * precision, (1 - mean) * precision];
  const constant = logGamma(precision) - logGamma(a) - logGamma(b);
  return (y) => Math.exp(constant + (a - 1) * Math.log(y) + (b - 1) * Math.log(1 - y));
};

export const logisticOn =
  (centre: number, scale: number): NaiveModel["base"] =>
  (lower, upper, u) => {
    const cdf = (x: number) => 1 / (1 + Math.exp((centre - x) / scale));
    const p = cdf(lower) + u * (cdf(upper) - cdf(lower));
    return centre + scale * Math.log(p / (1 - p));
  };

export const uniformOn =
  (from: number, to: number): NaiveModel["base"] =>
  (lower, upper, u) =>
    (1 - u) * Math.max(lower, from) + u * Math.min(upper, to);

/** A Gamma(shape, 1) variate for a whole shape, as a sum of exponentials. */
export const gammaVariate = (shape: number, uniform: Uniform): number =>
  shape === 0 ? 0 : gammaVariate(shape - 1, uniform) - Math.log(uniform());

/** Simpson's rule over an even number of steps. */
export function simpson(f: Density, from: number, to: number, steps: number): number {
  const step = (to - from) / steps;
  let sum = f(from) + f(to);
  for (let i = 1; i < steps; i++) sum += (i % 2 ? 4 : 2) * f(from + i * step);
  return (sum * step) / 3;
}

function drawMixture(model: NaiveModel, uniform: Uniform): NaiveMixture {
  const mean = model.mean(uniform);
  const pile = model.pile === undefined ? 0 : uniform();
  const nextDispersion = model.dispersions(uniform);
  const components: NaiveMixture["components"] = [];
  const split = (atom: number, lower: number, upper: number, weight: number, levels: number): void => {
    if (levels === 0) return void components.push({ weight, atom, dispersion: nextDispersion() });
    const [left, right] = [model.base(lower, atom, uniform()), model.base(atom, upper, uniform())];
    split(left, lower, atom, (weight * (right - atom)) / (right - left), levels - 1);
    split(right, atom, upper, (weight * (atom - left)) / (right - left), levels - 1);
  };
  split((mean - pile * (model.pile ?? 0)) / (1 - pile), -Infinity, Infinity, 1 - pile, 2);
  const kernels = components.map(({ atom, dispersion }) => model.kernel(atom, dispersion));
  const density = (y: number) => components.reduce((sum, { weight }, l) => sum + weight * kernels[l](y), 0);
  return { mean, pile, components, density };
}

/** The posterior means of `quantities`, with the standard errors of a ratio estimator. */
export function importanceSample(
  model: NaiveModel,
  size: number,
  likelihood: (mixture: NaiveMixture) => number,
  quantities: (mixture: NaiveMixture) => number[],
): Estimate[] {
  // Park and Miller's generator, with the multiplier 48271.
  let state = 20_240_607;
  const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const draws = Array.from({ length: size }, () => {
    const mixture = drawMixture(model, uniform);
    return { weight: likelihood(mixture), values: quantities(mixture) };
    // A pile of probability near 1 can push the root to where the base's cdf rounds to 0 or 1, far from all data.
  }).filter(({ weight }) => weight > 0);
  const total = draws.reduce((sum, { weight }) => sum + weight, 0);
  return draws[0].values.map((_, k) => {
    const mean = draws.reduce((sum, { weight, values }) => sum + weight * values[k], 0) / total;
    const squares = draws.reduce((sum, { weight, values }) => sum + (weight * (values[k] - mean)) ** 2, 0);
    return { mean, se: Math.sqrt(squares) / total };
  });
}
