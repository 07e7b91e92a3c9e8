import type { Coefficients, Components } from "@dsba/kernels";
import { leafWeights } from "@dsba/sba-core";
import { ArrayPass, type Workspace } from "@dsba/wasm-accel";
import { type BaseQuantiles, baseQuantiles } from "./base-quantiles";
import { allocateComponents } from "./components";
import { type DispersionPrior, dispersionPrior } from "./dispersion-prior";
import type { MixtureModel, Piles } from "./model";
import { Root } from "./root";
import { type Atoms, type Coordinates, SharedDispersions } from "./shared-dispersions";
import { StandardLaw } from "./standard-law";

/** The number of components: 2^depth, times the dispersion atoms in the general variant. */
export const componentCount = ({ depth, variant, dispersionAtoms }: MixtureModel): number =>
  2 ** depth * (variant === "general" ? dispersionAtoms : 1);

/**
 * A mixture as a function of unconstrained coordinates, with its prior. `forward` gives the components; a
 * likelihood writes their `gradientA`, `gradientB` and `gradientC`; `backward` carries those to the coordinates.
 *
 * The coordinates come first in a position, in this order: the array's nodes, each log τ, the general variant's
 * shares, and the {@link Root}'s.
 */
export class Mixture {
  readonly dimension: number;
  readonly components: Components;
  /** Each component's weight, among the part that is not piles. */
  readonly weight: Float64Array;
  /** The mass of each node's interval, in heap order. */
  readonly mass: Float64Array;
  readonly root: Root;
  readonly base: StandardLaw;
  readonly array: ArrayPass;
  readonly dispersions: DispersionPrior;
  /** Where the coordinates of the general variant's shares start, and how many there are. */
  readonly firstShare: number;
  readonly shareCount: number;

  private readonly all: Coordinates;
  private readonly precisions: Coordinates;
  /** In the parsimonious variant there is none: each component is an atom, in the array's own memory. */
  private readonly shared: SharedDispersions | undefined;
  private readonly logWeight: Float64Array;
  private readonly quantiles: BaseQuantiles;
  private readonly coefficients: Coefficients;
  private readonly exponentiate: () => void;
  private readonly takeLogWeights: () => void;
  private placedRoot = NaN;

  constructor(
    readonly model: MixtureModel,
    piles: Piles,
    workspace: Workspace,
  ) {
    const { depth, variant, kernel, units } = model;
    const count = componentCount(model);
    const atomCount = 2 ** depth;
    const firstPrecision = 2 * atomCount - 2;
    const precisionCount = variant === "parsimonious" ? count : count / atomCount;
    this.base = new StandardLaw(model.base, kernel.support, units);
    this.dispersions = dispersionPrior(model, firstPrecision, precisionCount);
    this.firstShare = firstPrecision + this.dispersions.dimension;
    this.shareCount = count > atomCount ? count : 0;
    this.root = new Root(model, this.base, piles, this.firstShare + this.shareCount);
    this.dimension = this.firstShare + this.shareCount + this.root.dimension;

    const [value, exponential, gradient] = [0, 1, 2].map(() => workspace.allocate(this.dimension));
    const run = (first: number, length: number): Coordinates => ({
      value: value.subarray(first, first + length),
      exponential: exponential.subarray(first, first + length),
      gradient: gradient.subarray(first, first + length),
    });
    this.all = run(0, this.dimension);
    this.precisions = run(firstPrecision, precisionCount);
    this.array = new ArrayPass(workspace, depth, { z: value, odds: exponential, gradient });
    this.mass = workspace.allocate(2 * atomCount);
    const atoms: Atoms = {
      mean: this.array.nodes.subarray(atomCount),
      weight: this.mass.subarray(atomCount),
      gradientMean: this.array.gradientNode.subarray(atomCount),
      gradientLogWeight: this.array.gradientLogMass.subarray(atomCount),
    };

    if (variant === "parsimonious") {
      this.weight = atoms.weight;
      this.components = {
        ...allocateComponents(workspace, count),
        mean: atoms.mean,
        precision: this.precisions.exponential,
        logPrecision: this.precisions.value,
        gradientA: atoms.gradientLogWeight,
        gradientMean: atoms.gradientMean,
      };
    } else {
      this.weight = workspace.allocate(count);
      this.components = allocateComponents(workspace, count);
      const shares = run(this.firstShare, this.shareCount);
      this.shared = new SharedDispersions(
        atoms,
        this.precisions,
        shares,
        model.concentration,
        this.components,
        this.weight,
      );
    }
    this.logWeight = workspace.allocate(count);
    this.quantiles = baseQuantiles(this.base, this.array, workspace);
    this.coefficients = kernel.coefficients(this.components, workspace);
    this.exponentiate = workspace.exp(value, exponential);
    this.takeLogWeights = workspace.log(this.weight, this.logWeight);
  }

  /** Sets the components, with each log weight added to `a`. Returns false outside the prior's support. */
  forward(position: Float64Array): boolean {
    const { all, array, root, logWeight } = this;
    all.value.set(position.length === this.dimension ? position : position.subarray(0, this.dimension));
    this.exponentiate();
    this.dispersions.bounds?.forward(all.value, all.exponential);
    if (!root.forward(all.value, all.exponential)) return false;

    if (root.value !== this.placedRoot) this.quantiles.placeRoot((this.placedRoot = root.value));
    array.split();
    this.quantiles.evaluate();
    array.nodes[1] = root.value;
    leafWeights(array.nodes, this.model.depth, this.mass);

    this.shared?.forward();
    this.takeLogWeights();
    this.coefficients.forward();
    const { a } = this.components;
    for (let l = 0; l < a.length; l++) a[l] += logWeight[l];
    return true;
  }

  /** After `forward`: the coordinates' log prior density, up to a constant. */
  logPrior(): number {
    const { value, exponential } = this.all;
    return (
      this.array.logPrior() +
      this.dispersions.logDensity(value, exponential) +
      (this.dispersions.bounds?.logJacobian() ?? 0) +
      (this.shared?.logPrior() ?? 0) +
      this.root.logPrior()
    );
  }

  /** After `forward` and the likelihood: writes the gradient of log prior + power·log likelihood. */
  backward(gradient: Float64Array, power: number): void {
    const { all } = this;
    this.coefficients.backward();
    this.dispersions.writeGradient(all.exponential, all.gradient);
    if (this.shared) {
      this.shared.backward(power);
    } else {
      const { gradientLogPrecision } = this.components;
      const target = this.precisions.gradient;
      for (let l = 0; l < target.length; l++) target[l] += power * gradientLogPrecision[l];
    }
    this.dispersions.bounds?.backward(all.gradient);
    const gradientRoot = this.array.backward(power);
    if (this.root.dimension > 0) this.root.backward(gradientRoot, power, all.gradient);
    gradient.set(all.gradient);
  }
}
