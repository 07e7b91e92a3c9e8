import { type Law, parseLaw } from "@dsba/sba-core";
import type { Differentiated } from "@dsba/wasm-accel";
import { INTERCEPT } from "../data/design";
import { LINKS, softplus } from "../model/links";
import { type RegressionProblem, meanIsIntercept } from "../model/problem";

/**
 * The coefficients as a function of whitened coordinates γ: β = centre + T·γ, where T·Tᵀ is their covariance in
 * the quick fit. Correlation and scale therefore cost the sampler nothing. A law with an end bends its coefficient
 * smoothly away from that end, over a distance of about its sd.
 */
export class Coefficients {
  readonly dimension: number;
  readonly value: Float64Array;
  /** 1 if the intercept is the mixture's mean, and so not among these. */
  private readonly skipped: number;
  private readonly hasIntercept: boolean;
  private readonly laws: readonly Law[];
  private readonly bounded: readonly boolean[];
  private readonly guess: Float64Array;
  private readonly factor: Float64Array;
  private readonly centre: Float64Array;
  private readonly softness: Float64Array;
  /** Each bend's derivative, and that of its logarithm. */
  private readonly slope: Float64Array;
  private readonly curvature: Float64Array;

  /** @param shift Receives β less the quick fit's, and holds the likelihood's derivatives in it. */
  constructor(
    problem: RegressionProblem,
    private readonly shift: Differentiated,
    private readonly first: number,
  ) {
    const { coefficients, factor } = problem.guess;
    const { length } = coefficients;
    this.skipped = Number(meanIsIntercept(problem));
    this.dimension = length - this.skipped;
    this.hasIntercept = !this.skipped && problem.data.names[0] === INTERCEPT;
    this.laws = problem.laws.map((law) => parseLaw(law));
    this.bounded = this.laws.map(({ lower, upper }) => lower > -Infinity || upper < Infinity);
    this.guess = coefficients;
    this.factor = factor;
    this.centre = coefficients.map((value, j) =>
      Math.min(Math.max(value, this.laws[j].lower), this.laws[j].upper),
    );
    this.softness = coefficients.map((_, j) =>
      Math.min(
        Math.hypot(...factor.subarray(j * length, (j + 1) * length)),
        this.laws[j].upper - this.laws[j].lower,
      ),
    );
    this.value = coefficients.slice();
    this.slope = new Float64Array(length).fill(1);
    this.curvature = new Float64Array(length);
  }

  /** `anchor` is taken off the first coefficient. */
  forward(position: Float64Array, anchor: number): void {
    const { value, factor, centre, guess, skipped, shift } = this;
    const { length } = value;
    const first = this.first - skipped;
    for (let j = skipped; j < length; j++) {
      let step = j === 0 ? -anchor : 0;
      for (let k = j; k < length; k++) step += factor[j * length + k] * position[first + k];
      value[j] = this.bounded[j] ? this.bend(j, centre[j] + step) : centre[j] + step;
      shift.value[j] = this.bounded[j] ? value[j] - guess[j] : step;
      shift.gradient[j] = 0;
    }
  }

  /** Moves a position so that the intercept, if there is one, is higher by `amount` before any bend. */
  raiseIntercept(amount: number, position: Float64Array): void {
    if (this.hasIntercept) position[this.first] += amount / this.factor[0];
  }

  logPrior(): number {
    let sum = 0;
    for (let j = this.skipped; j < this.value.length; j++)
      sum += this.laws[j].logDensity(this.value[j]) + (this.bounded[j] ? Math.log(this.slope[j]) : 0);
    return sum;
  }

  /** After `forward` and the likelihood: writes the gradient of log prior + power·log likelihood, and returns its derivative in the anchor. */
  backward(gradient: Float64Array, power: number): number {
    const { value, factor, laws, slope, curvature, skipped, shift } = this;
    const { length } = value;
    const first = this.first - skipped;
    for (let k = skipped; k < length; k++) gradient[first + k] = 0;
    for (let j = skipped; j < length; j++) {
      const byStep = (laws[j].score(value[j]) + power * shift.gradient[j]) * slope[j] + curvature[j];
      for (let k = j; k < length; k++) gradient[first + k] += factor[j * length + k] * byStep;
    }
    return skipped ? 0 : -gradient[first] / factor[0];
  }

  /** lower + s·(softplus(a) − softplus(b)), with a and b the distances of x past the two ends, in units of s. */
  private bend(j: number, x: number): number {
    const { lower, upper } = this.laws[j];
    const softness = this.softness[j];
    const [pastLower, pastUpper] = [(x - lower) / softness, (x - upper) / softness];
    const [inside, below] = [pastLower, -pastUpper].map(LINKS.binomial.mean);
    this.slope[j] = inside * below * -Math.expm1(pastUpper - pastLower);
    this.curvature[j] = (below - inside) / softness;
    return pastLower < -pastUpper
      ? lower + softness * (softplus(pastLower) - softplus(pastUpper))
      : upper - softness * (softplus(-pastUpper) - softplus(-pastLower));
  }
}
