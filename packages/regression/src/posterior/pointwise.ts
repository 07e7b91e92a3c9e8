import { acrossDraws, criteriaOf, recheckInfluential } from "@dsba/fit";
import { BYTES_PER_COMPONENT } from "@dsba/location-scale";
import type { PointwiseCriteria } from "@dsba/mcmc";
import { Workspace } from "@dsba/wasm-accel";
import { groupAverager } from "../data/dataset";
import { linearPredictor } from "../data/design";
import { softplus } from "../model/links";
import { responseIntervals } from "../model/problem";
import { allocateDifferentiated } from "../sampling/likelihood";
import type { RegressionDraws } from "./draws";
import { drawEffects } from "./effects";

/** For rows `start` to `end` (exclusive), the function that gives their log predictive densities under one draw. */
type RowSource = (start: number, end: number) => (draw: number) => Float64Array;

const LOG_TWO_PI = Math.log(2 * Math.PI);

/** The vector loops on up to `size` points of a draw's mixture, in its own units. */
function mixtureLoops(draws: RegressionDraws, size: number, intervalCount: number) {
  const workspace = new Workspace(
    BYTES_PER_COMPONENT * draws.mixtures.draws.components + 128 * (size + intervalCount) + 4096,
  );
  const { normals, load } = draws.bind(workspace);
  const point = allocateDifferentiated(workspace, size);
  const open = new Float64Array(intervalCount);
  return {
    load,
    point: point.value,
    noisy: normals.groups(point, size),
    intervals: normals.intervals(allocateDifferentiated(workspace, intervalCount), open, open),
  };
}

/** Reuses one set of loops while blocks of rows keep their size. */
function loopsBySize(draws: RegressionDraws) {
  let last: { key: string; loops: ReturnType<typeof mixtureLoops> } | undefined;
  return (size: number, intervalCount: number) => {
    const key = `${size} ${intervalCount}`;
    if (last?.key !== key) last = { key, loops: mixtureLoops(draws, size, intervalCount) };
    return last.loops;
  };
}

/** A rounded response scores its interval's probability over the step, and a censored one its probability. */
function errorRows(draws: RegressionDraws): RowSource {
  const { data, model, units } = draws.problem;
  const { lower, upper } = responseIntervals(draws.problem);
  const anyCensored = lower.some((from, row) => from < upper[row]);
  const loopsFor = loopsBySize(draws);
  const logScale = Math.log(units.scale);
  return (start, end) => {
    const size = end - start;
    const { load, point, noisy, intervals } = loopsFor(size, anyCensored ? size : 0);
    noisy.variance.fill((model.resolution / units.scale) ** 2 / 12);
    return (draw) => {
      load(draw);
      const values = linearPredictor(data, draws.coefficientsAt(draw), start, end);
      for (let i = 0; i < size; i++) {
        point[i] = (lower[start + i] - values[i]) / units.scale;
        if (anyCensored)
          [intervals.lower[i], intervals.upper[i]] = [point[i], (upper[start + i] - values[i]) / units.scale];
      }
      noisy.evaluate(false);
      intervals.evaluate();
      for (let i = 0, row = start; i < size; i++, row++) {
        if (lower[row] === upper[row]) values[i] = noisy.value[i] - logScale;
        else
          values[i] =
            intervals.value[i] - (data.lower[row] === data.upper[row] ? Math.log(model.resolution) : 0);
      }
      return values;
    };
  };
}

/** A row's density given the others of its group, with the effect integrated out: the ratio of two likelihoods. */
function normalGroupRows(draws: RegressionDraws): RowSource {
  const { data, units } = draws.problem;
  const { group, weight, lower } = data;
  const { total, meansOf } = groupAverager(data, weight);
  const [meanResponse, meanOffset, ...meanDesign] = [lower, data.offset, ...data.design].map(meansOf);
  const loopsFor = loopsBySize(draws);
  return (start, end) => {
    const size = end - start;
    const { load, point, noisy } = loopsFor(2 * size, 0);
    const byRow = (means: Float64Array) => Float64Array.from(group.subarray(start, end), (g) => means[g]);
    const groupMeans = { design: meanDesign.map(byRow), offset: byRow(meanOffset) };
    return (draw) => {
      load(draw);
      const coefficients = draws.coefficientsAt(draw);
      const variance = (draws.residualSdAt(draw) / units.scale) ** 2;
      const [values, meanPredictor] = [
        linearPredictor(data, coefficients, start, end),
        linearPredictor(groupMeans, coefficients),
      ];
      for (let i = 0, row = start; i < size; i++, row++) {
        const others = total[group[row]] - weight[row];
        const mean = (meanResponse[group[row]] - meanPredictor[i]) / units.scale;
        const deviation = (lower[row] - values[i]) / units.scale - mean;
        const precision = (weight[row] * total[group[row]]) / others / variance;
        point[2 * i] = mean;
        point[2 * i + 1] = mean - (weight[row] * deviation) / others;
        noisy.variance[2 * i] = variance / total[group[row]];
        noisy.variance[2 * i + 1] = variance / others;
        values[i] =
          (Math.log((weight[row] * others) / total[group[row]] / variance) -
            LOG_TWO_PI -
            precision * deviation ** 2) /
          2;
      }
      noisy.evaluate(false);
      for (let i = 0, row = start; i < size; i++, row++) {
        const givenOthers = total[group[row]] > weight[row] ? values[i] - noisy.value[2 * i + 1] : 0;
        values[i] = noisy.value[2 * i] + givenOthers - Math.log(units.scale);
      }
      return values;
    };
  };
}

function logFactorials(counts: Float64Array): Float64Array {
  const workspace = new Workspace(32 * counts.length + 64);
  const [argument, result, digamma] = [0, 1, 2].map(() => workspace.allocate(counts.length));
  argument.set(counts.map((count) => count + 1));
  workspace.logGamma(argument, result, digamma)();
  return result;
}

/** A count's probability given its group's effect. */
function countRows(draws: RegressionDraws, effects: ReadonlyMap<number, Float64Array>): RowSource {
  const { data, family } = draws.problem;
  const { lower: events, weight: trials, group } = data;
  const constant = logFactorials(events).map((value) => -value);
  if (family === "binomial") {
    const [all, failures] = [trials, trials.map((count, row) => count - events[row])].map(logFactorials);
    all.forEach((value, row) => (constant[row] += value - failures[row]));
  }
  return (start, end) => (draw) => {
    const values = linearPredictor(data, draws.coefficientsAt(draw), start, end);
    const effect = effects.get(draw) ?? [];
    for (let row = start; row < end; row++) {
      const predictor = values[row - start] + effect[group[row]];
      const cumulant = family === "binomial" ? trials[row] * softplus(predictor) : Math.exp(predictor);
      values[row - start] = constant[row] + events[row] * predictor - cumulant;
    }
    return values;
  };
}

function rowSource(draws: RegressionDraws, chosen: Int32Array, seed: number): RowSource {
  const { kind, family } = draws.problem;
  if (kind === "linear") return errorRows(draws);
  return family === "normal" ? normalGroupRows(draws) : countRows(draws, drawEffects(draws, chosen, seed));
}

/** Each row's predictive criteria under the chosen draws. One row is left out, never its whole group. */
export function pointwiseCriteriaOf(
  draws: RegressionDraws,
  chosen: Int32Array,
  seed: number,
): PointwiseCriteria[] {
  return acrossDraws(draws.problem.data.lower.length, chosen, rowSource(draws, chosen, seed), criteriaOf);
}

/** The same, with more draws for the most influential rows. Counts would need every group's effect in each. */
export function recheckedCriteriaOf(
  draws: RegressionDraws,
  chosen: Int32Array,
  seed: number,
): readonly PointwiseCriteria[] {
  const criteria = pointwiseCriteriaOf(draws, chosen, seed);
  if (draws.problem.family !== "normal") return criteria;
  return recheckInfluential(criteria, { used: chosen.length, available: draws.length }, (rows, more) => {
    const source = rowSource(draws, more, seed);
    return rows.flatMap((row) => acrossDraws(1, more, () => source(row, row + 1), criteriaOf));
  });
}
