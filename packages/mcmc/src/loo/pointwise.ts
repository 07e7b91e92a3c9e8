import { fitPareto, paretoUpperQuantile } from "./pareto";
import { smallest } from "./smallest";

/** How well a posterior predicts one observation. */
export interface PointwiseCriteria {
  /** The log predictive density given all other observations, by Pareto-smoothed importance sampling. */
  readonly elpdLoo: number;
  /** The importance ratios' tail shape. Above 0.7 `elpdLoo` is unreliable; ∞ if no tail could be fitted. */
  readonly paretoK: number;
  /** The log predictive density given all observations. */
  readonly lpd: number;
  /** The log-likelihood's posterior variance, which is WAIC's penalty. */
  readonly pWaic: number;
  /** The log conditional predictive ordinate: `elpdLoo` without the smoothing. */
  readonly logCpo: number;
}

const SHORTEST_TAIL = 5;

/** While log-likelihoods span less than this, the reciprocals of their ratios can be summed without overflow. */
const SAFE_SPAN = 600;

/**
 * One observation's PSIS-LOO, WAIC and CPO terms (Vehtari, Gelman and Gabry, 2017), as R's `loo` gives them.
 * It costs one exponential a draw and O(√draws) memory, and leaves its input unchanged.
 *
 * @param logLikelihood The observation's log-likelihood under each posterior draw.
 * @param relativeEfficiency The likelihood's effective sample size over the number of draws.
 */
export function pointwiseCriteria(logLikelihood: Float64Array, relativeEfficiency = 1): PointwiseCriteria {
  const draws = logLikelihood.length;
  if (draws < 2) throw new RangeError(`the log-likelihood has ${draws} draws; pass at least 2`);
  if (!(relativeEfficiency > 0 && relativeEfficiency < Infinity)) {
    throw new RangeError(
      `the relative efficiency is ${relativeEfficiency}; pass a positive number, or 1 if unknown`,
    );
  }
  const { mean, variance, greatest } = moments(logLikelihood);
  if (!Number.isFinite(mean)) {
    // A draw under which the observation is impossible has an infinite importance ratio.
    const elpd = mean === -Infinity ? mean : NaN;
    const lpd = greatest === mean ? mean : logSumExp(logLikelihood) - Math.log(draws);
    return { elpdLoo: elpd, paretoK: Infinity, lpd, pWaic: -elpd, logCpo: elpd };
  }

  // The importance ratios are r = exp(least − log-likelihood) ≤ 1. The largest form the tail.
  const tailLength = Math.ceil(Math.min(0.2 * draws, 3 * Math.sqrt(draws / relativeEfficiency)));
  const lowest = smallest(logLikelihood, tailLength + 1);
  const least = lowest[0];
  const cutoff = lowest[tailLength];
  const body = sumBody(logLikelihood, least, cutoff, draws - tailLength);
  const tail = new Float64Array(tailLength);
  let ratios = body.ratios;
  let reciprocals = body.reciprocals;
  for (let j = 0; j < tailLength; j++) {
    tail[j] = Math.exp(least - lowest[j]);
    ratios += tail[j];
    reciprocals += 1 / tail[j];
  }

  const logTotal = greatest - least < SAFE_SPAN ? least + Math.log(reciprocals) : logSumExp(logLikelihood);
  const lpd = logTotal - Math.log(draws);
  const logCpo = least - Math.log(ratios / draws);
  const smoothed = smoothTail(tail, Math.exp(least - cutoff));
  if (!smoothed) return { elpdLoo: logCpo, paretoK: Infinity, lpd, pWaic: variance, logCpo };

  // elpd = least + log(Σ w/r) − log(Σ w), where the weight w is r itself outside the tail.
  const { weights, paretoK } = smoothed;
  let totalWeight = body.ratios;
  let gain = draws - tailLength;
  for (let j = 0; j < tailLength; j++) {
    totalWeight += weights[j];
    gain += weights[j] / tail[j];
  }
  const logGain =
    cutoff - least < SAFE_SPAN
      ? Math.log(gain)
      : logSumExp(
          lowest.map((value, j) =>
            j < tailLength ? Math.log(weights[j]) + value - least : Math.log(draws - j),
          ),
        );
  return { elpdLoo: least + logGain - Math.log(totalWeight), paretoK, lpd, pWaic: variance, logCpo };
}

/** Replaces the largest ratios, in descending order, by quantiles of their fitted law, capped at 1. */
function smoothTail(
  tail: Float64Array,
  cutoffRatio: number,
): { weights: Float64Array; paretoK: number } | undefined {
  const { length } = tail;
  if (length < SHORTEST_TAIL || tail[length - 1] === tail[0]) return undefined;
  const weights = new Float64Array(length);
  for (let j = 0; j < length; j++) weights[j] = tail[j] - cutoffRatio;
  const law = fitPareto(weights);
  if (!Number.isFinite(law.shape)) return undefined;
  for (let j = 0; j < length; j++) {
    weights[j] = Math.min(1, cutoffRatio + paretoUpperQuantile(law, (j + 0.5) / length));
  }
  return { weights, paretoK: law.shape };
}

/** Σr and Σ1/r over the `count` draws outside the tail: those above the cutoff, and the rest tied with it. */
function sumBody(logLikelihood: Float64Array, least: number, cutoff: number, count: number) {
  let ratios = 0;
  let reciprocals = 0;
  let tied = count;
  for (let i = 0; i < logLikelihood.length; i++) {
    if (logLikelihood[i] <= cutoff) continue;
    const ratio = Math.exp(least - logLikelihood[i]);
    ratios += ratio;
    reciprocals += 1 / ratio;
    tied--;
  }
  const cutoffRatio = Math.exp(least - cutoff);
  return { ratios: ratios + tied * cutoffRatio, reciprocals: reciprocals + tied / cutoffRatio };
}

function moments(values: Float64Array) {
  let sum = 0;
  let greatest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    sum += values[i];
    if (values[i] > greatest) greatest = values[i];
  }
  const mean = sum / values.length;
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - mean) * (values[i] - mean);
  return { mean, variance: squares / (values.length - 1), greatest };
}

function logSumExp(values: Float64Array): number {
  const greatest = values.reduce((a, b) => Math.max(a, b));
  return greatest + Math.log(values.reduce((sum, value) => sum + Math.exp(value - greatest), 0));
}
