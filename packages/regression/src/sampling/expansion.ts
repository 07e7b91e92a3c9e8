import { type Differentiated, LinearMap } from "@dsba/wasm-accel";
import type { ExpansionPoint } from "../model/problem";
import { type Residuals, type Tables, tabulate } from "./expansion-tables";
import { type Inputs, allocateDifferentiated } from "./likelihood";

/** The nodes' spacing until warm-up has seen the components, in the errors' sds. */
export const FIRST_STEP = 1 / 64;
/** The most that precision·step² may be: the narrowest component's sd is at least two steps. */
const COARSEST = 0.25;
/** The most that the first term left out may push a coefficient, in its posterior sds, were the predictor skewed. */
const LARGEST_PUSH = 1;

/**
 * The gradient of Σ g(rᵢ), g being the mixture's log density, at a cost that does not grow with the rows.
 *
 * With ε = shift − centre, a residual is rᵢ(centre) + m·ε + zᵢ·ε, where m holds the columns' means. Interpolating g
 * by the parabola through the three nearest nodes turns the sum into Σ W(ε)·g(node + m·ε), with weights W that are
 * quadratic in ε. Likewise the derivative Σ g′(rᵢ)·zᵢ becomes Σ V(ε)·g′(node + m·ε), with V linear in ε.
 */
export class Expansion {
  /** ε for the columns that vary, and then the products εⱼεₖ with j ≤ k. */
  private readonly terms: Differentiated;
  private readonly move: Differentiated;
  private readonly nodes: LinearMap;
  private readonly weights: LinearMap;
  /** Only its `backward` is used: it turns g′ at the nodes into the coefficients of V. */
  private readonly slopes: LinearMap;
  private readonly evaluate: (withValue: boolean) => number;

  /** Nothing, if the rows are too few for it to save time. */
  static of(
    inputs: Inputs,
    residuals: Residuals,
    point: ExpansionPoint,
    spread: number,
  ): Expansion | undefined {
    const tables = tabulate(residuals, point);
    return tables && new Expansion(inputs, tables, point, spread);
  }

  private constructor(
    private readonly inputs: Inputs,
    private readonly tables: Tables,
    private readonly point: ExpansionPoint,
    spread: number,
  ) {
    const { workspace, normals } = inputs;
    const { places, weight, byTerm, slopeByTerm } = tables;
    this.terms = allocateDifferentiated(workspace, byTerm.length);
    this.move = allocateDifferentiated(workspace, 1);
    this.nodes = new LinearMap(workspace, this.move, [places.map(() => 1)], places);
    this.weights = new LinearMap(workspace, this.terms, byTerm, weight);
    this.slopes = new LinearMap(workspace, this.terms, slopeByTerm, weight);
    this.evaluate = normals.residuals(this.nodes, spread, this.weights.value);
  }

  /** Sets the terms, and says whether the nodes resolve every component and ε is small beside their widths. */
  holds(power: number): boolean {
    const { varying, moments, rows } = this.tables;
    const { centre, step } = this.point;
    const { precision, logWeight } = this.inputs.normals.components;
    const { value } = this.terms;
    const { length } = varying;
    for (let j = 0; j < length; j++) value[j] = this.inputs.shift.value[varying[j]] - centre[varying[j]];
    let meanSquare = 0;
    for (let j = 0, at = length; j < length; j++)
      for (let k = j; k < length; k++, at++) meanSquare += moments[at] * (value[at] = value[j] * value[k]);

    let meanPrecision = 0;
    for (let l = 0; l < precision.length; l++) {
      if (!(precision[l] * step * step <= COARSEST)) return false;
      meanPrecision += Math.exp(logWeight[l]) * precision[l];
    }
    return meanSquare * meanPrecision * Math.sqrt(power * rows) <= LARGEST_PUSH;
  }

  /** After `holds`: adds to the gradients of the components and the shift. */
  addGradient(): void {
    const { terms, move, nodes, weights, slopes } = this;
    const { varying, means } = this.tables;
    const { shift } = this.inputs;
    move.value[0] = move.gradient[0] = 0;
    for (let j = 0; j < means.length; j++)
      move.value[0] += means[j] * (shift.value[j] - this.point.centre[j]);
    nodes.forward();
    weights.forward();
    this.evaluate(false);
    nodes.backward();
    for (let j = 0; j < means.length; j++) shift.gradient[j] += means[j] * move.gradient[0];

    for (let node = 0; node < nodes.rows; node++)
      slopes.gradient[node] = weights.value[node] === 0 ? 0 : nodes.gradient[node] / weights.value[node];
    terms.gradient.fill(0);
    slopes.backward();
    const { length } = varying;
    for (let j = 0, at = length; j < length; j++) {
      shift.gradient[varying[j]] += terms.gradient[j];
      for (let k = j; k < length; k++, at++) {
        shift.gradient[varying[j]] += terms.gradient[at] * terms.value[k];
        if (k > j) shift.gradient[varying[k]] += terms.gradient[at] * terms.value[j];
      }
    }
  }
}
