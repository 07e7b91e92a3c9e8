import { type ChainModel, type Extensions, type Table, type Visit, mixtureColumns } from "@dsba/fit";
import { normalKernel } from "@dsba/kernels";
import {
  allocateDraws,
  drawLogDensity,
  pointStatistics,
  startFromData,
  storeDraw,
} from "@dsba/location-scale";
import { normal } from "@dsba/sba-core";
import { type RegressionProblem, meanIsIntercept } from "../model/problem";
import { RegressionTarget } from "./target";
import { variableName } from "./variables";

const SKETCH_POINTS = 400;
const WATCHED = [0.1, 0.3, 0.5, 0.7, 0.9];

/** Values that stand for the errors or effects, ascending, in the mixture's units. Effects start as a normal. */
function sketchOf({ kind, guess, units }: RegressionProblem): Float64Array {
  const residuals = kind === "linear" ? guess.residuals.toSorted() : undefined;
  const effects = normal(0, guess.scale);
  const sketch = Float64Array.from({ length: SKETCH_POINTS }, (_, i) => {
    const share = (i + 0.5) / SKETCH_POINTS;
    // A little of the normal keeps the points distinct when the residuals are few or tied.
    return residuals
      ? residuals[Math.floor(share * residuals.length)] + 0.1 * effects.quantile(share)
      : effects.quantile(share);
  });
  return sketch.map((value) => value / units.scale);
}

/** What each thread builds from a problem. */
export function buildRegressionModel(problem: RegressionProblem, extensions: Extensions): ChainModel {
  const target = new RegressionTarget(problem, extensions);
  const sketch = sketchOf(problem);
  const watched = WATCHED.map((share) => sketch[Math.floor(share * SKETCH_POINTS)]);
  return {
    targets: [target],
    start(_part, random) {
      const position = new Float64Array(target.dimension);
      random.fillNormal(position.subarray(target.mixture.dimension));
      startFromData(target.mixture, { position: sketch, count: sketch.map(() => 1) }, random, position);
      return position;
    },
    tabulate: (visits) => tabulate(problem, target, watched, visits),
  };
}

/**
 * Each draw's coefficients, its mixture moved to mean 0, and for counts its groups' deviates. The coefficients,
 * the density at the watched points, the residual sd and the log-likelihood are monitored.
 */
function tabulate(
  problem: RegressionProblem,
  target: RegressionTarget,
  watched: readonly number[],
  visits: readonly Visit[],
): Table {
  const { units, data, family, model } = problem;
  const { mixture, likelihood, own } = target;
  const rows = visits.length;
  const series = () => new Float64Array(rows);
  const draws = allocateDraws(rows, mixture.weight.length, 0);
  const logDensityOf = drawLogDensity(normalKernel, draws, pointStatistics(normalKernel, watched));
  const [coefficients, densities] = [data.names.map(series), watched.map(series)];
  const [logLikelihood, residualSd] = [series(), series()];
  const deviates = new Float64Array(family === "normal" ? 0 : rows * likelihood.dimension);
  visits.forEach(({ position, logLikelihood: [value] }, row) => {
    target.forward(position);
    storeDraw(mixture, draws, row);
    for (let j = 0; j < coefficients.length; j++) coefficients[j][row] = target.coefficients.value[j];
    if (meanIsIntercept(problem)) {
      const mean = draws.mean[row];
      coefficients[0][row] = units.origin + units.scale * mean;
      for (let at = row * draws.components; at < (row + 1) * draws.components; at++) draws.atom[at] -= mean;
      draws.mean[row] = 0;
    }
    const logDensity = logDensityOf(row);
    for (let point = 0; point < densities.length; point++)
      densities[point][row] = Math.exp(logDensity[point]) / units.scale;
    logLikelihood[row] = value;
    residualSd[row] = likelihood.residualSd?.(own.value) ?? NaN;
    if (deviates.length > 0) deviates.set(own.value, row * likelihood.dimension);
  });
  const monitored = Object.fromEntries([
    ...data.names.map((name, j) => [variableName(name), coefficients[j]]),
    ...(model.residualSd === undefined ? [] : [["residualSd", residualSd]]),
    ...densities.map((values, point) => [`density[${point + 1}]`, values]),
    ["logLikelihood", logLikelihood],
  ]);
  return { rows, monitored, columns: { ...mixtureColumns(draws), deviates } };
}
