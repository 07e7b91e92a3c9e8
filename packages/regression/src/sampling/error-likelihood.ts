import { LinearMap } from "@dsba/wasm-accel";
import { type RegressionProblem, responseIntervals } from "../model/problem";
import { isExpanded } from "./cost";
import { Expansion, FIRST_STEP } from "./expansion";
import { type Inputs, type Likelihood, guessedPredictor } from "./likelihood";

/** A row whose fitted value has a larger variance, in the errors', moves too far for an expansion. */
const LARGEST_LEVERAGE = 0.005;

/** y = xᵀβ + e, with e from the mixture. A rounded response is spread over its rounding interval. */
export function errorLikelihood(problem: RegressionProblem, inputs: Inputs): Likelihood {
  const { workspace, normals, shift } = inputs;
  const { data, model, expansion: point } = problem;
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

  const spread = (model.resolution / scale) ** 2 / 12;
  const rowByRow = (chosen: number[]) => {
    const map = new LinearMap(workspace, shift, columns(chosen, -1 / scale), residuals(lower, chosen));
    const [evaluate, sum] = [normals.residuals(map, spread), normals.residualSum(map, spread)];
    return {
      value() {
        map.forward();
        return sum();
      },
      addGradient(withValue: boolean) {
        map.forward();
        const value = evaluate(withValue);
        map.backward();
        return value;
      },
    };
  };
  const leverage = isExpanded(problem) ? leverages(problem) : undefined;
  const isSteady = (row: number) => leverage !== undefined && leverage[row] <= LARGEST_LEVERAGE;
  const steady = exact.filter(isSteady);
  const expansion = Expansion.of(
    inputs,
    { constant: residuals(lower, steady), columns: columns(steady, -1 / scale) },
    point ?? { centre: new Float64Array(data.design.length), step: FIRST_STEP },
    spread,
  );
  const expanded = expansion && rowByRow(steady);
  const others = rowByRow(expansion ? exact.filter((row) => !isSteady(row)) : exact);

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
    evaluate(_own, power, withValue) {
      let value = others.addGradient(withValue) + unitChange;
      if (expanded && expansion.holds(power)) {
        expansion.addGradient();
        if (withValue) value += expanded.value();
      } else if (expanded) {
        value += expanded.addGradient(withValue);
      }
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

/** The variance of each row's fitted value in the quick fit, |Tᵀx|², over that of the errors. */
function leverages({ data: { design, lower }, guess: { factor, scale } }: RegressionProblem): Float64Array {
  const { length } = design;
  return lower.map((_, row) => {
    let variance = 0;
    for (let k = 0; k < length; k++) {
      let along = 0;
      for (let j = 0; j <= k; j++) along += design[j][row] * factor[j * length + k];
      variance += along * along;
    }
    return variance / scale ** 2;
  });
}
