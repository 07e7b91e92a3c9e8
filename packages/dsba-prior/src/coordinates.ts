/**
 * Unconstrained coordinates for a depth-n array below its root. A node with interval (a, b] has
 * u = (H(node) − H(a)) / (H(b) − H(a)) and z = logit u. Under the prior the u are independent uniforms, so the
 * term H(interval) vanishes, and every point z is a valid array.
 *
 * Nodes are in heap order: the root is 1, the children of i are 2i and 2i + 1, and node i's coordinate is
 * z[i − 2]. The caller turns `below` and `above` into nodes with the base law's quantile function, so that it
 * can do so for all nodes at once. Nothing allocates after construction.
 */
export class ArrayCoordinates {
  readonly dimension: number;
  /** H(node) and 1 − H(node). Both are carried, so neither tail loses digits. */
  readonly below: Float64Array;
  readonly above: Float64Array;

  private readonly atoms: number;
  /** The nodes at the ends of each node's interval. 0 and 2·atoms stand for the ends of the support. */
  private readonly lowerEnd: Int32Array;
  private readonly upperEnd: Int32Array;
  private readonly oneMinusU: Float64Array;
  private readonly gradientBelow: Float64Array;

  constructor(depth: number) {
    this.atoms = 2 ** depth;
    const size = 2 * this.atoms;
    this.dimension = size - 2;
    this.below = new Float64Array(size + 1);
    this.above = new Float64Array(size + 1);
    this.oneMinusU = new Float64Array(size);
    this.gradientBelow = new Float64Array(size + 1);
    this.lowerEnd = new Int32Array(size);
    this.upperEnd = new Int32Array(size);
    this.above[0] = this.below[size] = 1;
    this.upperEnd[1] = size;
    for (let node = 2; node < size; node++) {
      const parent = node >> 1;
      this.lowerEnd[node] = node & 1 ? parent : this.lowerEnd[parent];
      this.upperEnd[node] = node & 1 ? this.upperEnd[parent] : parent;
    }
  }

  /** H(node) = (1 − u)·H(a) + u·H(b) for every node, from `odds` = e^z and the root's `below` and `above`. */
  split(odds: Float64Array): void {
    const { below, above, lowerEnd, upperEnd, oneMinusU } = this;
    for (let node = 2; node < oneMinusU.length; node++) {
      const a = lowerEnd[node];
      const b = upperEnd[node];
      const ratio = odds[node - 2];
      const v = 1 / (1 + ratio);
      const u = ratio * v;
      oneMinusU[node] = v;
      below[node] = v * below[a] + u * below[b];
      above[node] = v * above[a] + u * above[b];
    }
  }

  /** The inverse of `split`: z from every node's `below` and `above`. A repeated node's z is not finite. */
  unconstrain(z: Float64Array): void {
    for (let node = 2; node < 2 * this.atoms; node++) {
      z[node - 2] = Math.log(
        this.between(this.lowerEnd[node], node) / this.between(node, this.upperEnd[node]),
      );
    }
  }

  /** After `split`: Σ log u(1 − u) = Σ z + 2 log(1 − u), with one logarithm for many nodes. */
  logPrior(z: Float64Array): number {
    const { oneMinusU } = this;
    let sum = 0;
    let product = 1;
    for (let node = 2; node < oneMinusU.length; node++) {
      sum += z[node - 2];
      product *= oneMinusU[node];
      if (product < 1e-100) {
        sum += 2 * Math.log(product);
        product = 1;
      }
    }
    return sum + 2 * Math.log(product);
  }

  /**
   * After `split`: writes the gradient in z of log prior + f(nodes, weights), and returns ∂f/∂root.
   *
   * On entry the atoms' entries of `gradientNode` and `gradientLogMass` hold ∂f/∂atom and ∂f/∂log weight; the
   * other entries are overwritten. `slope` is 1/h(node). A node m with children L and R gives
   * N_left·log(R − m) + N_right·log(m − L) − N·log(R − L), N being the sum of `gradientLogMass` below it.
   */
  backward(
    nodes: Float64Array,
    slope: Float64Array,
    gradientNode: Float64Array,
    gradientLogMass: Float64Array,
    gradient: Float64Array,
  ): number {
    const { atoms, lowerEnd, upperEnd, oneMinusU, gradientBelow } = this;
    for (let node = atoms - 1; node > 0; node--) {
      const left = 2 * node;
      const leftGap = nodes[node] - nodes[left];
      const rightGap = nodes[left + 1] - nodes[node];
      const leftMass = gradientLogMass[left];
      const rightMass = gradientLogMass[left + 1];
      const product = leftGap * rightGap * (leftGap + rightGap);
      const imbalance = product > 0 ? (rightMass * rightGap - leftMass * leftGap) / product : 0;
      gradientLogMass[node] = leftMass + rightMass;
      gradientNode[node] = imbalance * (leftGap + rightGap);
      gradientNode[left] -= imbalance * rightGap;
      gradientNode[left + 1] -= imbalance * leftGap;
      gradientBelow[node] = 0;
    }
    for (let node = oneMinusU.length - 1; node > 1; node--) {
      const a = lowerEnd[node];
      const b = upperEnd[node];
      const v = oneMinusU[node];
      const u = 1 - v;
      const total = gradientNode[node] * slope[node] + gradientBelow[node];
      gradientBelow[a] += v * total;
      gradientBelow[b] += u * total;
      gradient[node - 2] = total * v * this.between(a, node) + v - u;
    }
    return gradientNode[1] + gradientBelow[1] / slope[1];
  }

  /** H(b) − H(a), in a form that is accurate in both tails. */
  private between(a: number, b: number): number {
    return this.below[b] * this.above[a] - this.below[a] * this.above[b];
  }
}
