import { InputError, type Law, normal } from "@dsba/sba-core";
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { type Dataset, groupAverager } from "../data/dataset";
import { linearPredictor } from "../data/design";
import type { Family } from "../data/response";
import { startingResponse } from "./coefficient-priors";
import { LINKS } from "./links";
import { type Orthogonal, dot } from "./orthogonal";

/** A quick fit with normal errors or effects. It sets the default priors' scale and the sampler's coordinates. */
export interface NormalFit {
  readonly coefficients: Float64Array;
  /** Upper triangular, row after row; its product with its transpose is the coefficients' covariance. */
  readonly factor: Float64Array;
  /** The sd of a normal response about its group's mean; 1 if the weights give it. */
  readonly residualSd: number;
  /** The sd of the errors, or that of the effects with its own standard error added to the variance. */
  readonly scale: number;
  /** Each row's residual, or each group's unshrunk estimate of its effect. */
  readonly residuals: Float64Array;
  /** The variance of each group's estimate, and the rows' weights in it. */
  readonly variances: Float64Array;
  readonly weights: Float64Array;
}

interface NormalFitInput {
  readonly data: Dataset;
  readonly family: Family;
  readonly knownErrors: boolean;
  readonly orthogonal: Orthogonal;
  readonly laws: readonly Law[];
  /** The response's sd on the link scale, and the least that the residuals' may be. */
  readonly spread: number;
  readonly leastSd: number;
}

const ITERATIONS = 40;
const TOLERANCE = 0.005;
const LEAST_WEIGHT = 1e-6;
/** One step moves a working response at most this far on a log or logit scale. */
const LONGEST_STEP = 5;
const ONE_SD = 0.158655;

/** The information and score, on the orthonormal basis, of normal laws that resemble the coefficients' own. */
function priorTerms(laws: readonly Law[], inverseR: Matrix) {
  const precisions = laws.map((law) => 2 / (law.upperQuantile(ONE_SD) - law.quantile(ONE_SD)));
  const root = inverseR.clone().mulColumnVector(precisions);
  const centres = Matrix.columnVector(laws.map((law, j) => law.quantile(0.5) * precisions[j]));
  return { information: root.transpose().mmul(root), score: root.transpose().mmul(centres) };
}

/** Adds the weighted cross-products of `columns`, whose last is the response, to the information and the score. */
function accumulate(
  terms: ReturnType<typeof priorTerms>,
  columns: readonly Float64Array[],
  weights: Float64Array,
): void {
  const { information, score } = terms;
  for (let j = 0; j < score.rows; j++) {
    const weighted = columns[j].map((x, row) => x * weights[row]);
    for (let k = 0; k <= j; k++) {
      const sum = information.get(j, k) + dot(weighted, columns[k]);
      information.set(j, k, sum).set(k, j, sum);
    }
    score.set(j, 0, score.get(j, 0) + dot(weighted, columns[score.rows]));
  }
}

/**
 * Penalised quasi-likelihood (Breslow and Clayton, 1993), with EM for censored rows. Each iteration is one
 * generalised least-squares step, split into the parts within and between groups, in O(rows·coefficients²).
 */
export function fitNormal({
  data,
  family,
  knownErrors,
  orthogonal,
  laws,
  spread,
  leastSd,
}: NormalFitInput): NormalFit {
  const { basis, inverseR } = orthogonal;
  const { lower, upper, offset, group } = data;
  const [rows, groups, link] = [lower.length, data.groups.length, LINKS[family]];
  const estimatesSd = family === "normal" && !knownErrors;
  const prior = priorTerms(laws, inverseR);
  const working = startingResponse(data, family);
  const weights = working.map((value, row) =>
    Math.max(data.weight[row] * link.slope(value + offset[row]), LEAST_WEIGHT * Number(family !== "normal")),
  );
  let residualSd = estimatesSd ? spread : 1;
  let effectVariance = spread ** 2;

  for (let iteration = 1; ; iteration++) {
    const { total, meansOf } = groupAverager(data, weights);
    const variances = total.map((weight) => residualSd ** 2 / weight);
    const columns = [...basis, working];
    const means = columns.map(meansOf);
    const within =
      groups > 0 ? columns.map((column, j) => column.map((x, row) => x - means[j][group[row]])) : columns;
    const terms = { information: prior.information.clone(), score: prior.score.clone() };
    accumulate(
      terms,
      within,
      weights.map((weight) => weight / residualSd ** 2),
    );
    accumulate(
      terms,
      means,
      variances.map((variance) => 1 / (variance + effectVariance)),
    );
    const finite = Number.isFinite(terms.information.sum());
    const cholesky = finite ? new CholeskyDecomposition(terms.information) : undefined;
    if (!cholesky?.isPositiveDefinite()) {
      throw new InputError(
        "a coefficient's law is too narrow, or a standard error too small, to compute with; widen it, or fix a coefficient with offset()",
      );
    }
    const solution = cholesky.solve(terms.score);

    const fitted = linearPredictor({ design: basis, offset: new Float64Array(rows) }, solution.getColumn(0));
    const residuals = working.map((value, row) => value - fitted[row]);
    const estimates = meansOf(residuals);
    const shrinkage = variances.map((variance) => effectVariance / (effectVariance + variance));
    const effects = estimates.map((estimate, g) => shrinkage[g] * estimate);
    const previous = {
      residualSd,
      effectSd: Math.sqrt(effectVariance),
      working: working.slice(),
      weights: weights.slice(),
    };
    if (groups > 0)
      effectVariance = Math.max(
        dot(effects, effects) / shrinkage.reduce((sum, share) => sum + share),
        1e-24 * spread ** 2,
      );

    let squares = 0;
    for (let row = 0; row < rows; row++) {
      const centre = fitted[row] + (groups > 0 ? effects[group[row]] : 0);
      const predictor = centre + offset[row];
      if (family !== "normal") {
        weights[row] = Math.max(data.weight[row] * link.slope(predictor), LEAST_WEIGHT);
        const step = (lower[row] - data.weight[row] * link.mean(predictor)) / weights[row];
        working[row] = centre + Math.max(-LONGEST_STEP, Math.min(step, LONGEST_STEP));
      } else if (lower[row] < upper[row]) {
        const { mass, barycenter, variance } = normal(predictor, residualSd).slice(lower[row], upper[row]);
        if (mass > 0) working[row] = barycenter - offset[row];
        squares += (working[row] - centre) ** 2 + (mass > 0 ? variance : 0);
      } else {
        squares += (residuals[row] - (groups > 0 ? estimates[group[row]] : 0)) ** 2;
      }
    }
    if (estimatesSd)
      residualSd = Math.max(Math.sqrt(squares / Math.max(rows - (groups || basis.length), 1)), leastSd);

    const precision = variances.reduce((sum, variance) => sum + (effectVariance + variance) ** -2, 0);
    const scale = groups > 0 ? Math.sqrt(effectVariance + Math.sqrt(2 / precision)) : residualSd;
    const change = Math.max(
      Math.abs(residualSd / previous.residualSd - 1),
      Math.abs(Math.sqrt(effectVariance) - previous.effectSd) / scale,
      working.reduce(
        (most, value, row) => Math.max(most, Math.abs(value - previous.working[row]) / (10 * scale)),
        0,
      ),
    );
    if (change < TOLERANCE || iteration === ITERATIONS) {
      const factor = inverseR.mmul(cholesky.solve(cholesky.lowerTriangularMatrix));
      return {
        coefficients: Float64Array.from(inverseR.mmul(solution).getColumn(0)),
        factor: Float64Array.from(factor.to1DArray()),
        residualSd,
        scale,
        residuals: groups > 0 ? estimates : residuals,
        variances,
        weights: previous.weights,
      };
    }
  }
}
