import type { Mixture } from "@dsba/location-scale";
import { INTERCEPT } from "../data/design";
import { type RegressionProblem, groupSides } from "../model/problem";

/** λ times the effects' sd, if every group were open on the same side. */
const FULL_TILT = 1.2;

/**
 * Where many groups are all zeros, the data fix the upper part of the effects' law and leave its lower tail free.
 * Stretching that tail lowers the intercept and raises every other atom, a long ridge. So the sampler moves
 * intercept + anchor, with anchor = (1/λ)·log Σ w·e^(λθ), which stays put along it. The Jacobian is 1.
 */
export class Anchor {
  private readonly shares: Float64Array;

  private constructor(
    private readonly mixture: Mixture,
    private readonly tilt: number,
  ) {
    this.shares = new Float64Array(mixture.weight.length);
  }

  /** Nothing, if there is no intercept or the groups are open on neither side more than on the other. */
  static of(problem: RegressionProblem, mixture: Mixture): Anchor | undefined {
    const sides = groupSides(problem);
    const imbalance = -sides.reduce((sum, side) => sum + side, 0) / sides.length;
    if (!imbalance || problem.data.names[0] !== INTERCEPT) return undefined;
    return new Anchor(mixture, (FULL_TILT * imbalance) / problem.guess.scale);
  }

  forward(): number {
    const { shares, tilt } = this;
    const { weight, components } = this.mixture;
    let total = 0;
    for (let l = 0; l < shares.length; l++)
      total += shares[l] = weight[l] * Math.exp(tilt * components.mean[l]);
    for (let l = 0; l < shares.length; l++) shares[l] /= total;
    return Math.log(total) / tilt;
  }

  /** Adds to the components' gradients those of a function whose derivative in the anchor is `slope`. */
  backward(slope: number): void {
    const { shares, tilt } = this;
    const { gradientA, gradientMean } = this.mixture.components;
    for (let l = 0; l < shares.length; l++) {
      gradientMean[l] += slope * shares[l];
      gradientA[l] += (slope * shares[l]) / tilt;
    }
  }
}
