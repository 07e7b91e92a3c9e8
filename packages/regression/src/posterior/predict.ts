import {
  type Estimate,
  type EstimateOptions,
  acrossDraws,
  levelOf,
  sampleContinuous,
  summarise,
  thin,
} from "@dsba/fit";
import { type Random, createRandom } from "@dsba/random";
import { type ColumnUse, useIn } from "../data/dataset";
import { buildDesign, groupLabels, linearPredictor } from "../data/design";
import { Frame, type Rows, columnNames } from "../data/frame";
import { countsOf } from "../data/response";
import { arithmetic, namesIn } from "../formula/expression";
import { parseFormula, predictorNames } from "../formula/formula";
import { LINKS } from "../model/links";
import type { RegressionProblem } from "../model/problem";
import { binomialVariate, poissonVariate } from "./count-variates";
import type { RegressionDraws } from "./draws";
import { STREAMS, affordableEffectDraws, drawEffects } from "./effects";

/**
 * What a fit expects of a new row, on the scale of the formula's left side. `estimate`, `lower` and `upper` are for
 * its mean response, which for a new group is the average over all groups. A row with a missing predictor has NaN.
 */
export interface Prediction extends Estimate {
  /** The interval for the response itself. */
  readonly predictiveLower: number;
  readonly predictiveUpper: number;
  /** With groups or studies: whether the fit has not seen the row's, and the interval for that one's own mean. */
  readonly newGroup?: boolean;
  readonly groupLower?: number;
  readonly groupUpper?: number;
}

export interface PredictOptions extends EstimateOptions {
  /** For the simulated responses. By default the fit's own, so a prediction repeats. */
  readonly seed?: number;
  /** What errors call each row. */
  readonly rowNumbers?: ArrayLike<number>;
}

/** Rows times draws, and rows times simulated responses, that a prediction aims at; and the bounds on each a row. */
const BUDGET = 4e6;
const [FEWEST_DRAWS, MOST_DRAWS, MOST_RESPONSES] = [1000, 4000, 40_000];

/** A column that a prediction reads. The group, the trials and the standard error are optional. */
export interface PredictionColumn extends ColumnUse {
  readonly optional: boolean;
}

export function predictionColumns({
  specification: { formula: text, se, trials },
}: RegressionProblem): PredictionColumn[] {
  const formula = parseFormula(text);
  const required = predictorNames(formula);
  const optional = [
    ...formula.grouping,
    se,
    trials,
    ...(countsOf(formula.response) ?? []).flatMap(namesIn),
  ].filter((name) => name !== undefined);
  return Array.from(new Set([...required, ...optional]), (name) => ({
    ...useIn(formula, name),
    optional: !required.includes(name),
  }));
}

/** Each new row's trials, or its standard error. Without them it is one trial, or the true effect. */
function sizesOf(
  { specification: { formula, se, trials }, family }: RegressionProblem,
  frame: Frame,
): Float64Array {
  const counts = countsOf(parseFormula(formula).response);
  const name = se ?? trials;
  const column = (wanted: string) =>
    frame.has(wanted) ? frame.numbers(wanted) : new Float64Array(frame.length).fill(NaN);
  const terms = (counts ?? []).map((count) => arithmetic(count, column));
  const sizes = counts
    ? new Float64Array(frame.length).map((_, row) => terms[0](row) + terms[1](row))
    : column(name ?? "");
  return sizes.map((size, row) => {
    if (Number.isNaN(size)) return se === undefined ? 1 : 0;
    if (size >= 0 && (family === "binomial" ? Number.isSafeInteger(size) : size < Infinity)) return size;
    throw frame.error(
      row,
      `${name ?? "the number of trials"} is ${size}; give a ${family === "binomial" ? "whole " : ""}number, 0 or more`,
    );
  });
}

/** The mean response of one trial, averaged over a draw's effects. For the logit it is the trapezoid rule. */
function averageOverEffects(
  { mixtures, problem: { family } }: RegressionDraws,
  draw: number,
  predictor: number,
): number {
  if (family === "normal") return predictor;
  const { atom, weight, dispersion, components } = mixtures.draws;
  let mean = 0;
  for (let at = draw * components; at < (draw + 1) * components; at++) {
    if (family === "poisson") {
      mean += weight[at] * Math.exp(predictor + atom[at] + dispersion[at] / 2);
      continue;
    }
    const sd = Math.sqrt(dispersion[at]);
    const half = Math.min(Math.ceil(4.5 * Math.max(1, sd / 2)), 200);
    const step = 4.5 / half;
    // Both the odds against and the normal weights are geometric in the node's number, or in its square.
    const [ratio, decay] = [Math.exp(sd * step), Math.exp(-step * step)];
    let above = Math.exp(-predictor - atom[at]);
    let [below, sum, total, height, fall] = [above, 1 / (1 + above), 1, 1, Math.sqrt(decay)];
    for (let node = 0; node < half; node++, fall *= decay) {
      height *= fall;
      sum += height * (1 / (1 + (above /= ratio)) + 1 / (1 + (below *= ratio)));
      total += 2 * height;
    }
    mean += (weight[at] * sum) / total;
  }
  return mean;
}

/** Returns the function that draws a response about `mean`, as the sample numbered `sample` of a draw. */
function responder(draws: RegressionDraws, chosen: Int32Array, samples: number, random: Random) {
  const { kind, family } = draws.problem;
  const noise = new Float64Array(samples);
  random.fillNormal(noise);
  return (mean: number, size: number, sample: number) => {
    if (family === "binomial") return binomialVariate(random, size, mean);
    if (family === "poisson") return poissonVariate(random, mean);
    return kind === "linear"
      ? mean
      : mean + size * draws.residualSdAt(chosen[sample % chosen.length]) * noise[sample];
  };
}

/** Simulates every row with the same errors and new effects, so that intervals are smooth along a predictor. */
export function predictRows(
  draws: RegressionDraws,
  table: Rows,
  seed: number,
  options: PredictOptions,
): Prediction[] {
  const level = levelOf(options);
  const { problem, mixtures } = draws;
  const { kind, family, data } = problem;
  if (Array.isArray(table) && table.length === 0) return [];
  const formula = parseFormula(problem.specification.formula);
  const given = columnNames(table);
  const read = predictionColumns(problem).filter(({ name, optional }) => !optional || given.includes(name));
  const required = predictorNames(formula);
  const whole = Frame.of(
    table,
    read.map(({ name }) => name),
    options.rowNumbers,
  );
  const frame = whole.filter((row) => whole.isComplete(row, required));
  const design = buildDesign(formula, data.levels, frame);
  const sizes = sizesOf(problem, frame);
  const indices = new Map(data.groups.map((label, index) => [label, index]));
  const groups = groupLabels(formula, frame).map((label, row) =>
    formula.grouping.length > 0 && frame.isComplete(row, formula.grouping) ? indices.get(label) : undefined,
  );

  const anyKnown = groups.some((group) => group !== undefined);
  const perRow = BUDGET / frame.length;
  const most = Math.min(
    Math.max(perRow / (family === "normal" ? 1 : 20), FEWEST_DRAWS),
    MOST_DRAWS,
    anyKnown ? affordableEffectDraws(draws) : Infinity,
  );
  const chosen = thin(draws.length, options.maxDraws ?? Math.floor(most));
  const samples = chosen.length * Math.ceil(Math.min(perRow, MOST_RESPONSES) / chosen.length);
  const random = createRandom(seed, STREAMS.prediction);
  const known = anyKnown ? [...drawEffects(draws, chosen, seed).values()] : [];
  const fresh = new Float64Array(samples).map(
    (_, sample) => mixtures.units.scale * sampleContinuous(mixtures, chosen[sample % chosen.length], random),
  );
  const respond = responder(draws, chosen, samples, random);

  const predictOne = (predictors: Float64Array, row: number): Prediction => {
    const [group, size] = [groups[row], sizes[row]];
    const trials = family === "binomial" ? size : 1;
    const own = fresh.map((effect, sample) => {
      const k = sample % chosen.length;
      return LINKS[family].mean(predictors[k] + (group === undefined ? effect : known[k][group]));
    });
    const means = predictors.map(
      (predictor, k) =>
        trials * (group === undefined ? averageOverEffects(draws, chosen[k], predictor) : own[k]),
    );
    const response = summarise(
      own.map((mean, sample) => respond(mean, size, sample)),
      level,
    );
    const whole = family !== "normal";
    const prediction = {
      // e^b may have no mean under the prior of a new group's effect.
      ...summarise(means, level, family === "poisson" && group === undefined ? "median" : "mean"),
      predictiveLower: whole ? Math.floor(response.lower) : response.lower,
      predictiveUpper: whole ? Math.ceil(response.upper) : response.upper,
    };
    if (kind === "linear") return prediction;
    const { lower, upper } = summarise(own, level);
    return {
      ...prediction,
      newGroup: group === undefined,
      groupLower: trials * lower,
      groupUpper: trials * upper,
    };
  };
  const predictions = acrossDraws(
    frame.length,
    chosen,
    (start, end) => (draw) => linearPredictor(design, draws.coefficientsAt(draw), start, end),
    predictOne,
  );
  const missing = { estimate: NaN, lower: NaN, upper: NaN, predictiveLower: NaN, predictiveUpper: NaN };
  let next = 0;
  return whole.rowNumbers.map((_, row) => (whole.isComplete(row, required) ? predictions[next++] : missing));
}
