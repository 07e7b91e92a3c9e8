import { Matrix } from "ml-matrix";
import type { Dataset } from "../data/dataset";
import type { Family } from "../data/response";
import { LINKS } from "./links";
import { type Orthogonal, dot, project } from "./orthogonal";

/** A default law's sd, in units of what one observation says about the coefficient. */
const WIDTH = 2.5;
/** A response whose sd is below this share of its mean is a constant. */
const FLOAT_NOISE = 1e-13;

/** Each response on the link scale, less its offset. A censored one stands at its midpoint or its finite end. */
export function startingResponse({ lower, upper, weight, offset }: Dataset, family: Family): Float64Array {
  return lower.map((from, row) => {
    const value =
      from === -Infinity ? upper[row] : upper[row] === Infinity ? from : from + (upper[row] - from) / 2;
    return LINKS[family].start(value, weight[row]) - offset[row];
  });
}

/**
 * Independent normal laws, centred on the coefficients that fit the response's mean alone, with sds
 * 2.5·s·√(N·(XᵀX)⁻¹_jj): s is the response's sd on the link scale, and the root is one over the part of the
 * column's spread that no other column explains. So they follow every variable's units, and widen as predictors
 * become correlated. `noise` is the size of the known error in each response.
 */
export function defaultCoefficientLaws(
  data: Dataset,
  family: Family,
  { basis, inverseR }: Orthogonal,
  noise: number,
) {
  const response = startingResponse(data, family);
  const rows = response.length;
  const mean = response.reduce((sum, y) => sum + y, 0) / rows;
  const unexplained = new Float64Array(rows).fill(mean);
  const centres = inverseR.mmul(Matrix.columnVector(project(unexplained, basis))).getColumn(0);
  const deviations = response.map((y, row) => y - mean + unexplained[row]);
  const sd = Math.max(
    Math.hypot(Math.sqrt(dot(deviations, deviations) / rows), noise),
    LINKS[family].leastSpread,
  );
  const spread = sd > FLOAT_NOISE * Math.abs(mean) ? sd : Math.abs(mean) || 1;
  const laws = centres.map((centre, j) => {
    const width = WIDTH * spread * Math.sqrt(rows) * Math.hypot(...inverseR.getRow(j));
    return `normal(${Math.abs(centre) < 1e-9 * width ? 0 : centre}, ${width})`;
  });
  return { laws, spread };
}
