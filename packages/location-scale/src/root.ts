import { links } from "@dsba/kernels";
import type { Random } from "@dsba/random";
import type { MixtureModel, Piles } from "./model";
import { StandardLaw } from "./standard-law";

/**
 * The array's root, the mean m of the whole distribution, and the piles' probabilities π that tie them:
 * m = Σ π·v + (1 − Σπ)·root. The coordinates are log(π / (1 − Σπ)) for each pile and, unless m is fixed, one for
 * m or the root, mapped from its bounds to the line.
 */
export class Root {
  readonly dimension: number;
  value = 0;
  mean = 0;
  /** Each pile's π, then 1 − Σπ. */
  readonly weight: Float64Array;
  /** The likelihood's derivatives in the logarithms of `weight`. */
  readonly gradientLogWeight: Float64Array;

  private readonly law: StandardLaw | undefined;
  /** Beside a far pile m moves with π while the root stays put, so the root is the better coordinate. */
  private readonly samplesRoot: boolean;
  private readonly lower: number;
  private readonly upper: number;
  private readonly pilePosition: Float64Array;
  /** The bounded variable's derivative in its coordinate, and the derivative of that one's logarithm. */
  private slope = 1;
  private curvature = 0;

  constructor(
    { mean, kernel, units }: MixtureModel,
    private readonly base: StandardLaw,
    private readonly piles: Piles,
    private readonly first: number,
  ) {
    const pileCount = piles.count.length;
    const support = links[kernel.support];
    this.pilePosition = piles.position;
    this.weight = new Float64Array(pileCount + 1);
    this.gradientLogWeight = new Float64Array(pileCount + 1);
    if (typeof mean === "number") this.mean = (mean - units.origin) / units.scale;
    else this.law = new StandardLaw(mean, kernel.support, units);
    const { lower, upper } = this.law ?? support;
    this.samplesRoot =
      !!this.law && (pileCount === 0 || (lower === support.lower && upper === support.upper));
    this.lower = this.samplesRoot ? Math.max(lower, base.lower) : lower;
    this.upper = this.samplesRoot ? Math.min(upper, base.upper) : upper;
    this.dimension = pileCount + (this.law ? 1 : 0);
  }

  /** Sets `weight`, `mean` and `value`, and says whether the base law allows that root. */
  forward(position: Float64Array, exponentials: Float64Array): boolean {
    const { first, weight, pilePosition } = this;
    const pileCount = pilePosition.length;
    let total = 1;
    for (let j = 0; j < pileCount; j++) total += exponentials[first + j];
    let pileMean = 0;
    for (let j = 0; j < pileCount; j++) {
      weight[j] = exponentials[first + j] / total;
      pileMean += weight[j] * pilePosition[j];
    }
    weight[pileCount] = 1 / total;

    const free = this.law
      ? this.constrain(position[first + pileCount], exponentials[first + pileCount])
      : this.mean;
    this.value = this.samplesRoot ? free : (free - pileMean) * total;
    this.mean = this.samplesRoot ? pileMean + free / total : free;
    return this.value > this.base.lower && this.value < this.base.upper;
  }

  /** The flat Dirichlet and the mean's law, with their Jacobians, up to a constant. */
  logPrior(): number {
    const { weight, law } = this;
    const last = weight.length - 1;
    let sum = 0;
    if (last > 0) for (let j = 0; j <= last; j++) sum += Math.log(weight[j]);
    if (law) sum += law.logDensity(this.mean) + Math.log(this.slope * (this.samplesRoot ? weight[last] : 1));
    return sum;
  }

  /** Writes the gradient of the log prior, of power·(the likelihood in `weight`), and of f with ∂f/∂root given. */
  backward(gradientRoot: number, power: number, gradient: Float64Array): void {
    const { first, weight, gradientLogWeight, pilePosition, mean, samplesRoot } = this;
    const pileCount = pilePosition.length;
    const rest = weight[pileCount];
    const gradientMean = this.law ? this.law.score(mean) : 0;
    let total = samplesRoot ? 1 : 0;
    for (let j = 0; j <= pileCount; j++) total += 1 + power * gradientLogWeight[j];
    for (let j = 0; j < pileCount; j++) {
      const shift = weight[j] * (pilePosition[j] - mean);
      const throughMean = samplesRoot ? gradientMean * shift : (-gradientRoot * shift) / rest;
      gradient[first + j] = 1 + power * gradientLogWeight[j] - total * weight[j] + throughMean;
    }
    if (!this.law) return;
    const gradientFree = samplesRoot
      ? gradientRoot + gradientMean * rest
      : gradientRoot / rest + gradientMean;
    gradient[first + pileCount] = gradientFree * this.slope + this.curvature;
  }

  /** One try at a draw from the prior; `forward` says whether it stands. */
  draw(random: Random, position: Float64Array): void {
    const rest = random.exponential();
    const odds = this.pilePosition.map(() => random.exponential() / rest);
    this.place(odds, this.law ? this.law.quantile(random.uniform()) : this.mean, position);
  }

  /**
   * Starts from the piles' shares of the data and the mean `root` of the other `count` observations, as far as
   * the mean's prior allows. Each `attempt` after the first moves weight off the piles that rule the root out.
   */
  start(root: number, count: number, attempt: number, position: Float64Array): void {
    const { law, pilePosition } = this;
    const odds = this.piles.count.map((pile) => (pile + 0.5) / (count + 0.5));
    const observed =
      odds.reduce((sum, o, j) => sum + o * pilePosition[j], root) / odds.reduce((sum, o) => sum + o, 1);
    const mean = law
      ? Math.min(Math.max(observed, law.quantile(0.001)), law.upperQuantile(0.001))
      : this.mean;
    const pulls = (j: number) => (pilePosition[j] - mean) * (observed - mean) > 0;
    this.place(
      odds.map((o, j) => o * 0.7 ** (pulls(j) ? attempt : attempt / 4)),
      mean,
      position,
    );
  }

  private place(odds: Float64Array, mean: number, position: Float64Array): void {
    position.set(odds.map(Math.log), this.first);
    if (!this.law) return;
    const root = odds.reduce((sum, o, j) => sum + o * (mean - this.pilePosition[j]), mean);
    const free = this.samplesRoot ? root : mean;
    const [fromLower, toUpper] = [free - this.lower, this.upper - free].map((gap) =>
      gap < Infinity ? Math.log(gap) : 0,
    );
    position[this.first + odds.length] =
      this.lower === -Infinity && this.upper === Infinity ? free : fromLower - toUpper;
  }

  private constrain(z: number, odds: number): number {
    const { lower, upper } = this;
    if (lower > -Infinity && upper < Infinity) {
      const share = odds / (1 + odds);
      this.slope = ((upper - lower) * share) / (1 + odds);
      this.curvature = 1 - 2 * share;
      return lower + (upper - lower) * share;
    }
    if (lower === -Infinity && upper === Infinity) return z;
    this.curvature = lower > -Infinity ? 1 : -1;
    this.slope = lower > -Infinity ? odds : 1 / odds;
    return lower > -Infinity ? lower + this.slope : upper - this.slope;
  }
}
