import { unconstrain } from "@dsba/dsba-prior";
import type { Mixture } from "@dsba/location-scale";
import type { Jumps } from "@dsba/mcmc";
import type { Random } from "@dsba/random";
import { heapIndex } from "@dsba/sba-core";
import type { RegressionProblem } from "../../model/problem";
import type { Coefficients } from "../coefficients";
import { gradientCost, valueCost } from "../cost";
import { ComponentList } from "./component-list";
import { Moves } from "./moves";

/** What it costs to find a proposal and its coordinates, in gradients. */
const PROPOSAL_COST = 3;
/**
 * A proposal is screened before its likelihood is read (Christen and Fox, 2005), on the part of the rest of its log
 * ratio that lies beyond this.
 */
const UNSCREENED = 2;

/**
 * Jumps for the errors of a linear model, in the parsimonious variant. An array keeps its atoms in order, and each
 * node has half of its interval's atoms on each side, so no trajectory can take a wide or spare component past
 * another. Those arrangements are modes, and with a long tail they differ in the intercept. A jump rearranges the
 * components themselves, moves them back to mean 0, and gives the intercept the difference.
 */
export class ErrorJumps implements Jumps {
  readonly cost: number;
  private readonly current: ComponentList;
  private readonly proposed: ComponentList;
  private readonly moves: Moves;
  /** The proposed array and its intervals' masses in heap order, and the node numbers from left to right. */
  private readonly nodes: Float64Array;
  private readonly mass: Float64Array;
  private readonly ascending: Int32Array;
  private from: Float64Array = new Float64Array(0);
  private fromVolume = NaN;
  private fromPrior = NaN;

  constructor(
    problem: RegressionProblem,
    private readonly mixture: Mixture,
    private readonly coefficients: Coefficients,
  ) {
    const atoms = mixture.weight.length;
    this.cost = PROPOSAL_COST + valueCost(problem) / gradientCost(problem);
    [this.current, this.proposed] = [0, 1].map(() => new ComponentList(atoms));
    [this.nodes, this.mass] = [0, 1].map(() => new Float64Array(2 * atoms));
    this.ascending = Int32Array.from({ length: 2 * atoms - 1 }, (_, i) =>
      heapIndex(i, mixture.model.depth + 1),
    );
    this.moves = new Moves(this.proposed, mixture.base, problem.data.lower.length);
  }

  leave(position: Float64Array): void {
    const { mixture, current } = this;
    const { mean, precision } = mixture.components;
    mixture.forward(position);
    this.from = position;
    this.fromVolume = this.logVolume();
    this.fromPrior = mixture.logPrior();
    current.length = 0;
    for (let l = 0; l < mean.length; l++) current.insert(mixture.weight[l], mean[l], 1 / precision[l]);
  }

  propose(to: Float64Array, random: Random): number {
    const { mixture, proposed } = this;
    proposed.copy(this.current);
    const ratio = this.moves.any(random);
    if (!(ratio > 0 && this.plant())) return -Infinity;
    this.writeCoordinates(to);
    mixture.forward(to);

    const logRatio = Math.log(ratio) + this.fromVolume - this.logVolume();
    const known = logRatio + mixture.logPrior() - this.fromPrior;
    const screened = Math.sign(known) * Math.max(Math.abs(known) - UNSCREENED, 0);
    return Number.isFinite(known) && random.exponential() > -screened ? logRatio - screened : -Infinity;
  }

  /** Builds the tree of barycenters over the proposed components, and says whether it is their array. */
  private plant(): boolean {
    const { nodes, mass, ascending, proposed } = this;
    const { length } = proposed;
    for (let l = 0; l < length; l++) {
      nodes[length + l] = proposed.mean[l];
      mass[length + l] = proposed.weight[l];
    }
    for (let node = length - 1; node > 0; node--) {
      const [left, right] = [2 * node, 2 * node + 1];
      mass[node] = mass[left] + mass[right];
      nodes[node] = (mass[left] * nodes[left] + mass[right] * nodes[right]) / mass[node];
    }
    for (let i = 1; i < ascending.length; i++)
      if (!(nodes[ascending[i - 1]] < nodes[ascending[i]])) return false;
    return true;
  }

  /** Some are not finite if the prior rules the components out. */
  private writeCoordinates(to: Float64Array): void {
    const { nodes, proposed } = this;
    const { array, base, dispersions, model } = this.mixture;
    const mean = nodes[1];
    for (let node = 1; node < nodes.length; node++) nodes[node] -= mean;
    to.set(this.from);
    to.set(unconstrain({ nodes }, base));
    for (let l = 0; l < proposed.length; l++) to[array.dimension + l] = -Math.log(proposed.variance[l]);
    // Under a hyperprior the bounds are those of its rate, which has not moved.
    if (!("precisionShape" in model.dispersion)) dispersions.bounds?.invert(to);
    this.coefficients.raiseIntercept(mean * model.units.scale, to);
  }

  /**
   * After the mixture's `forward`: log |∂(atoms, weights, log τ) / ∂coordinates|, up to a constant. From coordinates to
   * nodes the factors u(1 − u)·H(interval) / h(node) telescope to Π H(gap) / Π h(node), over the gaps between
   * neighbouring nodes. From nodes to atoms and weights, each inner node gives its mass / (R − L).
   */
  private logVolume(): number {
    const { array, mass, dispersions } = this.mixture;
    const { tails, slope, nodes } = array;
    let sum = dispersions.bounds?.logJacobian() ?? 0;
    let previous = 0;
    for (const node of this.ascending) {
      const gap = tails[2 * node] * tails[2 * previous + 1] - tails[2 * previous] * tails[2 * node + 1];
      const inner = 2 * node < nodes.length ? mass[node] / (nodes[2 * node + 1] - nodes[2 * node]) : 1;
      sum += Math.log(gap * slope[node] * inner);
      previous = node;
    }
    return sum + Math.log(tails[2 * previous + 1]);
  }
}
