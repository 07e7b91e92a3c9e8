import { LinearMap } from "@dsba/wasm-accel";
import { type RegressionProblem, responseIntervals } from "../model/problem";
import { type Inputs, type Likelihood, guessedPredictor } from "./likelihood";

/** y = xᵀβ + e, with e from the mixture. A rounded response is spread over its rounding interval. */
export function errorLikelihood(
  problem: RegressionProblem,
  { workspace, normals, shift }: Inputs,
): Likelihood {
  const { data, model } = problem;
  const { scale } = problem.units;
  const { lower, upper } = responseIntervals(problem);
  const predictor = guessedPredictor(problem);
  const rows = [...lower.keys()];
  const [exact, censored] = [true, false].map((wanted) =>
    rows.filter((row) => (lower[row] === upper[row]) === wanted),
  );
  const residuals = (values: Float64Array, chosen: number[]) =>
    Float64Array.from(chosen, (row) => (values[row] - predictor[row]) / scale);
  const columns = (chosen: number[], factor: number) =>
    data.design.map((column) => Float64Array.from(chosen, (row) => factor * column[row]));

  const residual = new LinearMap(workspace, shift, columns(exact, -1 / scale), residuals(lower, exact));
  const ofExact = normals.residuals(residual, (model.resolution / scale) ** 2 / 12);
  const location = new LinearMap(
    workspace,
    shift,
    columns(censored, 1 / scale),
    new Float64Array(censored.length),
  );
  const ofCensored = normals.intervals(
    location,
    residuals(lower, censored),
    residuals(upper, censored),
  ).evaluate;
  const unitChange = -exact.length * Math.log(scale);
  return {
    dimension: 0,
    evaluate(_own, _power, withValue) {
      residual.forward();
      let value = ofExact(withValue) + unitChange;
      residual.backward();
      if (location.rows > 0) {
        location.forward();
        value += ofCensored();
        location.backward();
      }
      return value;
    },
    logPrior: () => 0,
  };
}
