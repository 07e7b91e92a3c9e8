import { type Extensions, mixtureModel } from "@dsba/fit";
import { type Kernel, normalKernel } from "@dsba/kernels";
import { Mixture, componentCount } from "@dsba/location-scale";
import type { Jumps, Target } from "@dsba/mcmc";
import { type Differentiated, NormalMixture } from "@dsba/wasm-accel";
import type { RegressionProblem } from "../model/problem";
import { Anchor } from "./anchor";
import { Coefficients } from "./coefficients";
import { CountGroups } from "./count-groups";
import { errorLikelihood } from "./error-likelihood";
import { ErrorJumps } from "./jumps/error-jumps";
import { type Likelihood, allocateDifferentiated, workspaceFor } from "./likelihood";
import { NormalGroups } from "./normal-groups";
import { canJump } from "./strategy";

/**
 * The normal kernel for loops that read θ and τ themselves and add to the gradients in them. It leaves `a` holding
 * the log weights alone, and clears those gradients.
 */
const byMoments: Kernel = {
  ...normalKernel,
  coefficients: ({ a, gradientA, gradientMean, gradientLogPrecision }) => ({
    forward() {
      for (let l = 0; l < a.length; l++) a[l] = gradientA[l] = gradientMean[l] = gradientLogPrecision[l] = 0;
    },
    backward() {},
  }),
};

const NO_PILES = { count: new Float64Array(0), position: new Float64Array(0) };

/** A regression's posterior. A position holds the mixture's coordinates, the coefficients', then the likelihood's. */
export class RegressionTarget implements Target {
  readonly dimension: number;
  readonly mixture: Mixture;
  readonly coefficients: Coefficients;
  readonly likelihood: Likelihood;
  /** The likelihood's own coordinates, as `forward` left them. */
  readonly own: Differentiated;
  readonly jumps: Jumps | undefined;
  logLikelihood = 0;
  private readonly anchor: Anchor | undefined;

  constructor(problem: RegressionProblem, extensions: Extensions) {
    const model = { ...mixtureModel(problem, problem.model.depth, extensions), kernel: byMoments };
    const workspace = workspaceFor(problem, componentCount(model));
    this.mixture = new Mixture(model, NO_PILES, workspace);
    const { components } = this.mixture;
    const inputs = {
      workspace,
      normals: new NormalMixture(workspace, {
        ...components,
        logWeight: components.a,
        gradientLogWeight: components.gradientA,
      }),
      shift: allocateDifferentiated(workspace, problem.laws.length),
    };
    this.coefficients = new Coefficients(problem, inputs.shift, this.mixture.dimension);
    this.likelihood =
      problem.kind === "linear"
        ? errorLikelihood(problem, inputs)
        : new (problem.family === "normal" ? NormalGroups : CountGroups)(problem, inputs);
    this.anchor = Anchor.of(problem, this.mixture);
    this.own = allocateDifferentiated(workspace, this.likelihood.dimension);
    this.dimension = this.mixture.dimension + this.coefficients.dimension + this.likelihood.dimension;
    this.jumps = canJump(problem) ? new ErrorJumps(problem, this.mixture, this.coefficients) : undefined;
  }

  /** Sets the mixture, the coefficients and `own`. Returns false outside the prior's support. */
  forward(position: Float64Array): boolean {
    const { value } = this.own;
    for (let i = 0, at = this.dimension - value.length; i < value.length; i++, at++) value[i] = position[at];
    if (!this.mixture.forward(position)) return false;
    this.coefficients.forward(position, this.anchor?.forward() ?? 0);
    return true;
  }

  logDensity(position: Float64Array, gradient: Float64Array, power: number): number {
    this.logLikelihood = this.evaluate(position, gradient, power, true);
    const logPrior =
      this.mixture.logPrior() + this.coefficients.logPrior() + this.likelihood.logPrior(this.own.value);
    return logPrior + power * this.logLikelihood;
  }

  gradient(position: Float64Array, gradient: Float64Array, power: number): void {
    this.evaluate(position, gradient, power, false);
  }

  private evaluate(
    position: Float64Array,
    gradient: Float64Array,
    power: number,
    withValue: boolean,
  ): number {
    if (!this.forward(position)) {
      gradient.fill(NaN);
      return NaN;
    }
    const value = this.likelihood.evaluate(this.own, power, withValue);
    const byAnchor = this.coefficients.backward(gradient, power);
    // The mixture multiplies its components' gradients by the power.
    this.anchor?.backward(byAnchor / power);
    this.mixture.backward(gradient, power);
    const { gradient: ownGradient } = this.own;
    if (ownGradient.length > 0) gradient.set(ownGradient, this.dimension - ownGradient.length);
    return value;
  }
}
