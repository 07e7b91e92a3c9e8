import { createRandom, freshSeed } from "@dsba/random";
import { InputError } from "@dsba/sba-core";
import { checkCount, checkProbability, checkSeed, toPoints, type Points } from "./arguments";
import { densityRow, hazardRow, quantileRow, tailRow, type Row } from "./curves";
import { Draw } from "./draw";
import { acrossDraws, thin } from "./draw-selection";
import { drawsTable, type DrawsTable, type DrawsTableOptions } from "./draws-table";
import { levelOf, summarise, type CurvePoint, type Estimate, type EstimateOptions } from "./estimate";
import { meanOf, type Mixtures } from "./mixtures";
import { modeCounts, type ModeCount } from "./modes";
import { affordableSkewnesses, sdOf, skewnessOf } from "./moments";
import { plottingRange, samplePredictive, supportOf } from "./predictive";

/** The draws that a curve of so many points uses by default. */
const tailDraws = (points: number) => Math.max(1000, 200_000 / points);
const quantileDraws = (points: number) => Math.max(500, 20_000 / points);
const SHORTFALL_DRAWS = 4000;
const MODE_DRAWS = 2000;
/** 800 MB of doubles. */
const LARGEST_SAMPLE = 1e8;

/**
 * A random distribution, known through equally weighted draws of it: a posterior, a prior, or a regression's
 * errors. Everything is in the data's units.
 *
 * An estimate is the mean across draws, with an equal-tailed interval. The sd, skewness and expected shortfall
 * may have no such mean, so theirs is the median. Costly answers use an evenly spaced subset of the draws, as
 * each method states; `maxDraws` overrides that.
 */
export class MixtureDistribution {
  constructor(readonly mixtures: Mixtures) {}

  /** How many draws there are. */
  get length(): number {
    return this.mixtures.draws.length;
  }

  /** The ends of the support, infinite where it is open. */
  get support(): [lower: number, upper: number] {
    return supportOf(this.mixtures);
  }

  /** The density of what is not a point mass, from all draws: 0 outside the support, and NaN on a bound. */
  density(at: Points, options: EstimateOptions = {}): CurvePoint[] {
    return this.curve(at, options, () => Infinity, densityRow);
  }

  /** P(Y ≤ at), which jumps at a point mass. It uses 200,000 / points draws, and at least 1,000. */
  cdf(at: Points, options: EstimateOptions = {}): CurvePoint[] {
    return this.curve(at, options, tailDraws, (mixtures, points) => tailRow(mixtures, points, false));
  }

  /** P(Y > at), from the same draws as `cdf`. */
  survival(at: Points, options: EstimateOptions = {}): CurvePoint[] {
    return this.curve(at, options, tailDraws, (mixtures, points) => tailRow(mixtures, points, true));
  }

  /** density / survival, from the same draws as `cdf`: NaN on a bound and above the support. */
  hazard(at: Points, options: EstimateOptions = {}): CurvePoint[] {
    return this.curve(at, options, tailDraws, hazardRow);
  }

  /** The quantile at each probability. It uses 20,000 / probabilities draws, and at least 500. */
  quantile(probabilities: Points, options: EstimateOptions = {}): CurvePoint[] {
    return this.curve(toPoints(probabilities).map(checkProbability), options, quantileDraws, quantileRow);
  }

  mean(options: EstimateOptions = {}): Estimate {
    return this.scalar((index) => meanOf(this.mixtures, index), options);
  }

  sd(options: EstimateOptions = {}): Estimate {
    return this.scalar((index) => sdOf(this.mixtures, index), options, "median");
  }

  /** With a contributed kernel it needs quadrature, and uses 100 draws. */
  skewness(options: EstimateOptions = {}): Estimate {
    const most = affordableSkewnesses(this.mixtures.kernel);
    return this.scalar((index) => skewnessOf(this.mixtures, index), options, "median", most);
  }

  /** P(lower < Y ≤ upper). Either end may be infinite. */
  probability(lower: number, upper: number, options: EstimateOptions = {}): Estimate {
    if (!(lower <= upper)) {
      throw new InputError(`the interval is ${lower} to ${upper}; give two numbers, the smaller first`);
    }
    return this.functional((draw) => Math.exp(draw.logProbability(lower, upper)), options);
  }

  /** The mean of Y above its p-quantile, or below it with `tail: "lower"`, from up to 4,000 draws. */
  expectedShortfall(
    p: number,
    options: EstimateOptions & { readonly tail?: "upper" | "lower" } = {},
  ): Estimate {
    const shortfall = (index: number) => this.draw(index).expectedShortfall(p, options.tail);
    return this.scalar(shortfall, options, "median", SHORTFALL_DRAWS);
  }

  /** Each point mass, with its probability. */
  pointMasses(options: EstimateOptions = {}): (Estimate & { readonly value: number })[] {
    const { piles, draws } = this.mixtures;
    return piles.map((value, j) => ({
      value,
      ...this.scalar((index) => draws.pileWeight[index * piles.length + j], options),
    }));
  }

  /**
   * The probability of each number of modes, from up to 2,000 draws on a grid of 500 points. A mode counts if its
   * hill holds `minMass` of the density, 1% by default, since any far atom makes a ripple. Point masses do not count.
   */
  modes({
    minMass = 0.01,
    maxDraws = MODE_DRAWS,
  }: { minMass?: number; maxDraws?: number } = {}): ModeCount[] {
    return modeCounts(this.mixtures, thin(this.length, maxDraws), checkProbability(minMass));
  }

  /**
   * Any function of a draw, over all draws.
   *
   * @example
   * posterior.functional((draw) => draw.quantile(0.75) - draw.quantile(0.25));
   */
  functional(
    of: (draw: Draw) => number,
    options: EstimateOptions & { readonly centre?: "mean" | "median" } = {},
  ): Estimate {
    return this.scalar((index) => of(this.draw(index)), options, options.centre);
  }

  /** The draw at `index`, counted from 0, chain after chain. */
  draw(index: number): Draw {
    return new Draw(this.mixtures, checkCount(index, 0, this.length - 1, "the draw's index"));
  }

  /** Returns the function that gives one draw's density at each point, as a new array. */
  densityOfDraws(at: Points): (index: number) => Float64Array {
    const row = densityRow(this.mixtures, toPoints(at));
    return (index) => row(this.draw(index).index).slice();
  }

  /** Every draw's mean and mixing measure, as one chain. */
  drawsTable(options: DrawsTableOptions = {}): DrawsTable {
    const { depth } = this.mixtures.draws;
    return drawsTable(this, {
      ...options,
      chains: 1,
      withDepth: depth.some((n) => n !== depth[0]),
      variables: [],
    });
  }

  /** Independent values from the predictive distribution. Without a seed, a fresh one is used. */
  sample(size: number, { seed = freshSeed() }: { seed?: number } = {}): Float64Array {
    checkCount(size, 0, LARGEST_SAMPLE, "the sample's size");
    const random = createRandom(checkSeed(seed));
    return new Float64Array(size).map(() => samplePredictive(this.mixtures, random));
  }

  /** A range for plots. It leaves out the far end of a heavy tail, and any point mass far from the density. */
  range(): [lower: number, upper: number] {
    return plottingRange(this.mixtures);
  }

  /** The midpoints of equal steps over `range()`, so that none is on a bound. */
  grid(points = 200): number[] {
    const [lower, upper] = this.range();
    const length = checkCount(points, 1, LARGEST_SAMPLE, "the number of points");
    return Array.from({ length }, (_, i) => lower + ((i + 0.5) / length) * (upper - lower));
  }

  private scalar(
    of: (index: number) => number,
    options: EstimateOptions,
    centre?: "mean" | "median",
    most = Infinity,
  ): Estimate {
    const level = levelOf(options);
    const draws = thin(this.length, options.maxDraws ?? most);
    const values = new Float64Array(draws.length);
    for (let k = 0; k < draws.length; k++) values[k] = of(draws[k]);
    return summarise(values, level, centre);
  }

  /** Evaluates the points in ascending order, and answers in the order asked. */
  private curve(
    at: Points,
    options: EstimateOptions,
    most: (points: number) => number,
    row: (mixtures: Mixtures, points: Float64Array) => Row,
  ): CurvePoint[] {
    const level = levelOf(options);
    const asked = toPoints(at);
    const order = Array.from(asked.keys()).sort((a, b) => asked[a] - asked[b]);
    const points = Float64Array.from(order, (i) => asked[i]);
    const curve = new Array<CurvePoint>(asked.length);
    acrossDraws(
      points.length,
      thin(this.length, options.maxDraws ?? most(points.length)),
      (start, end) => row(this.mixtures, points.subarray(start, end)),
      (values, i) => (curve[order[i]] = { at: points[i], ...summarise(values, level) }),
    );
    return curve;
  }
}
