import { type Law, parseLaw, restrict } from "@dsba/sba-core";
import { type Differentiated, type GroupLikelihood, LinearMap } from "@dsba/wasm-accel";
import { groupAverager } from "../data/dataset";
import type { RegressionProblem } from "../model/problem";
import { type Inputs, type Likelihood, guessedPredictor } from "./likelihood";

/**
 * y = xᵀβ + b + e, with b from the mixture and e normal with variance σ²/weight. The effects are integrated out:
 * a group's weighted mean residual follows the mixture with σ²/Σweight added to each variance, and the deviations
 * from that mean are normal. In a meta-analysis σ is 1; otherwise log σ, rescaled, is the one coordinate.
 */
export class NormalGroups implements Likelihood {
  readonly dimension: number;
  readonly groups: GroupLikelihood;
  /** Each group's mean residual, in the mixture's units. */
  readonly between: LinearMap;
  private readonly within: LinearMap;
  private readonly groupWeight: Float64Array;
  private readonly law: Law | undefined;
  private readonly freedom: number;
  private readonly centre: number;
  private readonly step: number;
  private readonly scale: number;
  private readonly constant: number;

  constructor(problem: RegressionProblem, { workspace, normals, shift }: Inputs) {
    const { data, model, guess } = problem;
    const { group, weight, lower } = data;
    const { scale } = problem.units;
    const { total, meansOf } = groupAverager(data, weight);
    const columns = data.design.map((column) => column.map((x) => -x / scale));
    const residual = guessedPredictor(problem).map((predictor, row) => (lower[row] - predictor) / scale);
    this.freedom = group.length - total.length;
    const deviations = (values: Float64Array) => {
      const means = meansOf(values);
      return values
        .subarray(0, this.freedom > 0 ? undefined : 0)
        .map((x, row) => Math.sqrt(weight[row]) * (x - means[group[row]]));
    };
    this.between = new LinearMap(workspace, shift, columns.map(meansOf), meansOf(residual));
    this.within = new LinearMap(workspace, shift, columns.map(deviations), deviations(residual));
    this.groups = normals.groups(this.between, total.length);
    this.groupWeight = total;
    this.scale = scale;

    this.law = model.residualSd === undefined ? undefined : restrict(parseLaw(model.residualSd), 0, Infinity);
    this.dimension = this.law ? 1 : 0;
    this.centre = this.law
      ? Math.min(Math.max(guess.residualSd, this.law.quantile(1e-6)), this.law.upperQuantile(1e-6))
      : 1;
    this.step = 1 / Math.sqrt(2 * this.freedom + 2);
    const sumOfLogs = (values: Float64Array) => values.reduce((sum, x) => sum + Math.log(x), 0);
    this.constant =
      (sumOfLogs(weight) - sumOfLogs(total) - this.freedom * Math.log(2 * Math.PI)) / 2 -
      group.length * Math.log(scale);
  }

  residualSd(own: Float64Array): number {
    return this.law ? this.centre * Math.exp(this.step * own[0]) : 1;
  }

  /** Sets each group's estimate and its variance. */
  place(residualSd: number): void {
    const { groupWeight } = this;
    const { variance } = this.groups;
    const square = (residualSd / this.scale) ** 2;
    for (let g = 0; g < variance.length; g++) variance[g] = square / groupWeight[g];
    this.between.forward();
  }

  evaluate(own: Differentiated, power: number): number {
    const { within, groups, law, freedom } = this;
    const sd = this.residualSd(own.value);
    const precision = (this.scale / sd) ** 2;
    this.place(sd);
    const value = groups.evaluate(false);
    this.between.backward();

    within.forward();
    const { value: deviation, gradient: slope, rows } = within;
    let squares = 0;
    for (let row = 0; row < rows; row++) {
      slope[row] = -precision * deviation[row];
      squares -= slope[row] * deviation[row];
    }
    within.backward();
    if (law) {
      const { variance, gradientVariance } = groups;
      let byLogSd = squares - freedom;
      for (let g = 0; g < variance.length; g++) byLogSd += 2 * variance[g] * gradientVariance[g];
      own.gradient[0] = this.step * (law.score(sd) * sd + 1 + power * byLogSd);
    }
    return value + (freedom * Math.log(precision) - squares) / 2 + this.constant;
  }

  logPrior(own: Float64Array): number {
    return this.law ? this.law.logDensity(this.residualSd(own)) + this.step * own[0] : 0;
  }
}
