import type { Workspace } from "./workspace";

/** The loops of `assembly/array.ts` and `base-nodes.ts`. Their arguments are listed there. */
export interface ArrayLoops {
  splitArray(...addresses: number[]): void;
  logisticNodes(...addresses: number[]): void;
  normalNodes(...addresses: number[]): void;
  arrayLogPrior(...addresses: number[]): number;
  arrayGradient(...addresses: number[]): number;
}

/**
 * A depth-n barycenter array as a function of its unconstrained coordinates. A node with interval (a, b] has
 * z = logit u and H(node) = (1 − u)·H(a) + u·H(b), H being the base law's cdf.
 *
 * Arrays are in heap order: the root is entry 1, the children of i are 2i and 2i + 1, and the atoms are the second
 * half. Node i's coordinate is z[i − 2].
 */
export class ArrayPass {
  readonly dimension: number;
  /** H(node) and 1 − H(node), in turn. Both are carried, so neither tail loses digits. The caller sets the root's. */
  readonly tails: Float64Array;
  readonly nodes: Float64Array;
  /** 1/h(node). */
  readonly slope: Float64Array;
  /** The caller sets the atoms' entries to ∂f/∂atom and ∂f/∂log weight before `backward`. */
  readonly gradientNode: Float64Array;
  readonly gradientLogMass: Float64Array;

  /** Sets every node's `tails` from `odds`. */
  readonly split: () => void;
  /** After `split`: sets `nodes` and `slope` for a logistic or normal H. For another law the caller sets them. */
  readonly logisticNodes: (centre: number, width: number) => void;
  readonly normalNodes: (centre: number, width: number) => void;
  /** After `split`: Σ log u(1 − u), the log density of z when the u are uniform. */
  readonly logPrior: () => number;
  /**
   * Writes the gradient in z of log prior + power·f(atoms, weights), and returns power·∂f/∂root. By inversion, a
   * node m with children L and R adds N_left·log(R − m) + N_right·log(m − L) − N·log(R − L) to f, where N is the
   * sum of ∂f/∂log weight below a node.
   */
  readonly backward: (power: number) => number;

  /** `odds` holds e^z. It, `z` and `gradient` are in the workspace, and may go on past this array's coordinates. */
  constructor(
    workspace: Workspace,
    depth: number,
    vectors: { z: Float64Array; odds: Float64Array; gradient: Float64Array },
  ) {
    const size = 2 ** (depth + 1);
    this.dimension = size - 2;
    // Entries 0 and `size` stand for the ends of the support.
    this.tails = workspace.allocate(2 * (size + 1));
    this.tails[1] = this.tails[2 * size] = 1;
    this.nodes = workspace.allocate(size);
    this.slope = workspace.allocate(size);
    this.gradientNode = workspace.allocate(size);
    this.gradientLogMass = workspace.allocate(size);

    const [ends, oneMinusU, gradientBelow] = [
      intervalEnds(workspace, size),
      workspace.allocate(size),
      workspace.allocate(size + 1),
    ].map((array) => workspace.address(array));
    const [z, odds, gradient, tails, nodes, slope, gradientNode, gradientLogMass] = [
      vectors.z,
      vectors.odds,
      vectors.gradient,
      this.tails,
      this.nodes,
      this.slope,
      this.gradientNode,
      this.gradientLogMass,
    ].map((array) => workspace.address(array));
    const { splitArray, logisticNodes, normalNodes, arrayLogPrior, arrayGradient } = workspace.loops;
    this.split = () => splitArray(odds, ends, tails, oneMinusU, size);
    this.logisticNodes = (centre, width) => logisticNodes(tails, nodes, slope, size, centre, width);
    this.normalNodes = (centre, width) => normalNodes(tails, nodes, slope, size, centre, width);
    this.logPrior = () => arrayLogPrior(z, oneMinusU, size);
    this.backward = (power) =>
      arrayGradient(
        ends,
        tails,
        oneMinusU,
        nodes,
        slope,
        gradientNode,
        gradientLogMass,
        gradientBelow,
        gradient,
        size,
        power,
      );
  }
}

/** For each node, the nodes at the lower and upper ends of its interval. */
function intervalEnds(workspace: Workspace, size: number): Float64Array {
  const storage = workspace.allocate(size);
  const ends = new Int32Array(storage.buffer, storage.byteOffset, 2 * size);
  ends[3] = size;
  for (let node = 2; node < size; node++) {
    const parent = node >> 1;
    ends[2 * node] = node & 1 ? parent : ends[2 * parent];
    ends[2 * node + 1] = node & 1 ? ends[2 * parent + 1] : parent;
  }
  return storage;
}
