import { ArrayCoordinates } from "@dsba/dsba-prior";
import type { Coefficients, Components, VectorMath } from "@dsba/kernels";
import { leafWeights } from "@dsba/sba-core";
import { type BaseQuantiles, baseQuantiles } from "./base-quantiles";
import { allocateComponents } from "./components";
import { type DispersionPrior, dispersionPrior } from "./dispersion-prior";
import type { MixtureModel, Piles } from "./model";
import { Root } from "./root";
import { StandardLaw } from "./standard-law";

/** The number of components: 2^depth, times the dispersion atoms in the general variant. */
export const componentCount = ({ depth, variant, dispersionAtoms }: MixtureModel): number =>
  2 ** depth * (variant === "general" ? dispersionAtoms : 1);

/**
 * A mixture as a function of unconstrained coordinates, with its prior. `forward` gives the components; a
 * likelihood writes their `gradientA`, `gradientB` and `gradientC`; `backward` carries those to the coordinates.
 *
 * The coordinates come first in a position, in this order: the array's nodes, each log τ, the general variant's
 * logarithms of Gamma(α) variates whose ratios are the Dirichlet weights, and the {@link Root}'s.
 */
export class Mixture {
  readonly dimension: number;
  readonly components: Components;
  /** Each component's weight, among the part that is not piles. */
  readonly weight: Float64Array;
  readonly root: Root;
  readonly base: StandardLaw;
  readonly array: ArrayCoordinates;
  readonly dispersions: DispersionPrior;
  /** Where the Dirichlet coordinates start, and how many there are. */
  readonly firstShare: number;
  readonly shareCount: number;

  private readonly atoms: number;
  private readonly perAtom: number;
  /** The coordinate of each component's log τ. */
  private readonly precisionIndex: Int32Array;
  private readonly coordinates: Float64Array;
  private readonly exponentials: Float64Array;
  private readonly nodes: Float64Array;
  private readonly slope: Float64Array;
  private readonly mass: Float64Array;
  private readonly gradientNode: Float64Array;
  private readonly gradientLogMass: Float64Array;
  private readonly logWeight: Float64Array;
  private readonly quantiles: BaseQuantiles;
  private readonly coefficients: Coefficients;
  private readonly exponentiate: () => void;
  private readonly takeLogWeights: () => void;
  private placedRoot = NaN;

  constructor(
    readonly model: MixtureModel,
    piles: Piles,
    math: VectorMath,
  ) {
    const { depth, variant, kernel, units } = model;
    const count = componentCount(model);
    this.atoms = 2 ** depth;
    this.perAtom = count / this.atoms;
    this.array = new ArrayCoordinates(depth);
    this.base = new StandardLaw(model.base, kernel.support, units);

    const precisions = variant === "parsimonious" ? count : this.perAtom;
    this.precisionIndex = Int32Array.from(
      { length: count },
      (_, l) => this.array.dimension + (l % precisions),
    );
    this.dispersions = dispersionPrior(model, this.array.dimension, precisions);
    this.firstShare = this.array.dimension + this.dispersions.dimension;
    this.shareCount = this.perAtom > 1 ? count : 0;
    this.root = new Root(model, this.base, piles, this.firstShare + this.shareCount);
    this.dimension = this.firstShare + this.shareCount + this.root.dimension;

    this.coordinates = math.allocate(this.dimension);
    this.exponentials = math.allocate(this.dimension);
    this.nodes = math.allocate(2 * this.atoms);
    this.slope = math.allocate(2 * this.atoms);
    this.mass = math.allocate(2 * this.atoms);
    this.gradientNode = math.allocate(2 * this.atoms);
    this.gradientLogMass = math.allocate(2 * this.atoms);
    this.weight = math.allocate(count);
    this.logWeight = math.allocate(count);
    this.components = allocateComponents(math, count);
    const { below, above } = this.array;
    this.quantiles = baseQuantiles(this.base, { below, above, nodes: this.nodes, slope: this.slope }, math);
    this.coefficients = kernel.coefficients(this.components, math);
    this.exponentiate = math.exp(this.coordinates, this.exponentials);
    this.takeLogWeights = math.log(this.weight, this.logWeight);
  }

  /** Sets the components, with each log weight added to `a`. Returns false outside the prior's support. */
  forward(position: Float64Array): boolean {
    const {
      coordinates,
      exponentials,
      nodes,
      mass,
      weight,
      logWeight,
      precisionIndex,
      atoms,
      perAtom,
      root,
    } = this;
    const { mean, precision, logPrecision, a } = this.components;
    for (let i = 0; i < coordinates.length; i++) coordinates[i] = position[i];
    this.exponentiate();
    if (!root.forward(coordinates, exponentials)) return false;

    if (root.value !== this.placedRoot) this.quantiles.placeRoot((this.placedRoot = root.value));
    this.array.split(exponentials);
    this.quantiles.evaluate();
    nodes[1] = root.value;
    leafWeights(nodes, this.model.depth, mass);

    for (let l = 0, leaf = atoms, k = 0; l < weight.length; l++) {
      mean[l] = nodes[leaf];
      weight[l] = mass[leaf];
      precision[l] = exponentials[precisionIndex[l]];
      logPrecision[l] = coordinates[precisionIndex[l]];
      if (++k === perAtom) {
        leaf++;
        k = 0;
      }
    }
    if (this.shareCount > 0) this.shareWeights();
    this.takeLogWeights();
    this.coefficients.forward();
    for (let l = 0; l < a.length; l++) a[l] += logWeight[l];
    return true;
  }

  /** After `forward`: the coordinates' log prior density, up to a constant. */
  logPrior(): number {
    const { coordinates, exponentials, firstShare } = this;
    let sum =
      this.array.logPrior(coordinates) +
      this.dispersions.logDensity(coordinates, exponentials) +
      this.root.logPrior();
    for (let i = firstShare; i < firstShare + this.shareCount; i++)
      sum += this.model.concentration * coordinates[i] - exponentials[i];
    return sum;
  }

  /** After `forward` and the likelihood: writes the gradient of log prior + power·log likelihood. */
  backward(gradient: Float64Array, power: number): void {
    const { gradientNode, gradientLogMass, precisionIndex, atoms, perAtom } = this;
    const { gradientA, gradientMean, gradientLogPrecision } = this.components;
    this.coefficients.backward();
    this.dispersions.writeGradient(this.exponentials, gradient);
    for (let l = 0, leaf = atoms; leaf < gradientNode.length; leaf++) {
      let towardsMean = 0;
      let responsibility = 0;
      for (let k = 0; k < perAtom; k++, l++) {
        towardsMean += gradientMean[l];
        responsibility += gradientA[l];
        gradient[precisionIndex[l]] += power * gradientLogPrecision[l];
      }
      gradientNode[leaf] = power * towardsMean;
      gradientLogMass[leaf] = power * responsibility;
    }
    if (this.shareCount > 0) this.shareGradient(gradient, power);
    const gradientRoot = this.array.backward(this.nodes, this.slope, gradientNode, gradientLogMass, gradient);
    if (this.root.dimension > 0) this.root.backward(gradientRoot, power, gradient);
  }

  /** w_lk = w_l·g_lk / Σ_k g_lk. */
  private shareWeights(): void {
    const { weight, exponentials, firstShare, perAtom } = this;
    for (let start = 0; start < weight.length; start += perAtom) {
      let total = 0;
      for (let l = start; l < start + perAtom; l++) total += exponentials[firstShare + l];
      const scale = weight[start] / total;
      for (let l = start; l < start + perAtom; l++) weight[l] = scale * exponentials[firstShare + l];
    }
  }

  /** ∂/∂log g_lk = α − g_lk + r_lk − v_lk·Σ_k r_lk. */
  private shareGradient(gradient: Float64Array, power: number): void {
    const { weight, mass, exponentials, gradientLogMass, firstShare, perAtom } = this;
    const { gradientA } = this.components;
    const { concentration } = this.model;
    for (let l = 0, leaf = this.atoms; leaf < mass.length; leaf++) {
      const perWeight = mass[leaf] > 0 ? gradientLogMass[leaf] / mass[leaf] : 0;
      for (let k = 0; k < perAtom; k++, l++) {
        gradient[firstShare + l] =
          concentration - exponentials[firstShare + l] + power * gradientA[l] - weight[l] * perWeight;
      }
    }
  }
}
