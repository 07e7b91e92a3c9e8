import { type Differentiated, type GroupLikelihood, LinearMap } from "@dsba/wasm-accel";
import { groupAverager } from "../data/dataset";
import { type RegressionProblem, groupSides } from "../model/problem";
import { type Inputs, type Likelihood, guessedPredictor } from "./likelihood";

/** Counts that bound an effect on one side only say less than the quick fit's normal estimate suggests. */
const ONE_SIDED_INFLATION = 3;

/**
 * link(E y) = xᵀβ + b for binomial or Poisson counts, with b from the mixture.
 *
 * Each group has one coordinate, a deviate z. Under each component it places the effect z sds from the centre of
 * that component's approximate posterior, which the quick fit gives, and the components are summed out. The
 * posterior is exact whatever the approximation, and z stays near a standard normal however narrow a component or
 * large a group, so there is no funnel and no mode for each component.
 */
export class CountGroups implements Likelihood {
  readonly dimension: number;
  readonly groups: GroupLikelihood;
  /** Each group's estimate of its effect. */
  private readonly between: LinearMap;
  /** Each row's linear predictor at that estimate, group after group. */
  private readonly within: LinearMap;

  constructor(problem: RegressionProblem, { workspace, normals, shift }: Inputs) {
    const { data, guess, family } = problem;
    const { group } = data;
    this.dimension = data.groups.length;
    const order = [...group.keys()].sort((a, b) => group[a] - group[b]);
    const sorted = (valueOf: (row: number) => number) => Float64Array.from(order, valueOf);
    const start = new Int32Array(this.dimension + 1);
    order.forEach((row, at) => (start[group[row] + 1] = at + 1));

    const means = data.design.map(groupAverager(data, guess.weights).meansOf);
    const predictor = guessedPredictor(problem);
    this.between = new LinearMap(
      workspace,
      shift,
      means.map((column) => column.map((x) => -x)),
      guess.residuals,
    );
    this.within = new LinearMap(
      workspace,
      shift,
      data.design.map((column, j) => sorted((row) => column[row] - means[j][group[row]])),
      sorted((row) => predictor[row] + guess.residuals[group[row]]),
    );
    this.groups = normals.groups(this.between, this.dimension, {
      start,
      events: sorted((row) => data.lower[row]),
      trials: family === "binomial" ? sorted((row) => data.weight[row]) : undefined,
      predictor: this.within,
    });
    groupSides(problem).forEach((side, g) => {
      this.groups.variance[g] = guess.variances[g] * (side === 0 ? 1 : ONE_SIDED_INFLATION);
    });
  }

  /** Sets each group's estimate and its rows' predictors. */
  place(): void {
    this.between.forward();
    this.within.forward();
  }

  /** The value leaves out the counts' constant factors. */
  evaluate({ value: deviate, gradient }: Differentiated, power: number): number {
    const { groups } = this;
    groups.deviate.set(deviate);
    this.place();
    const value = groups.evaluate(false);
    this.between.backward();
    this.within.backward();
    const { gradientDeviate } = groups;
    for (let g = 0; g < deviate.length; g++) gradient[g] = power * gradientDeviate[g] - deviate[g];
    return value;
  }

  logPrior(deviate: Float64Array): number {
    let squares = 0;
    for (let g = 0; g < deviate.length; g++) squares += deviate[g] * deviate[g];
    return -squares / 2;
  }
}
