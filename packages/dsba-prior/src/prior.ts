import type { Random } from "@dsba/random";
import {
  BarycenterArray,
  Conditional,
  InputError,
  logIntervalProbability,
  supportEnds,
} from "@dsba/sba-core";
import type { Distribution, Support } from "@dsba/sba-core";
import { checkLaw, lawByNode, placeOf } from "./base-laws";
import type { BaseLaws } from "./base-laws";
import { depthProbabilities } from "./depth-prior";
import type { Depth } from "./depth-prior";

export interface PriorOptions {
  /** The mean of every draw, or the law of that mean. */
  readonly mean: number | Distribution;
  readonly base: BaseLaws;
  readonly depth: Depth;
  /** The real line by default. Laws that are wider are restricted to it. */
  readonly support?: Support;
}

export interface DsbaPrior {
  /** One random array, with its `atoms`, `weights` and `mean`. Costs one quantile and a few cdfs a node. */
  draw(random: Pick<Random, "uniform">): BarycenterArray;
  /**
   * log p(depth) + log h₁(root) + Σ [log h(node) − log H(interval)] over the other nodes. A fixed mean adds
   * no term. It is −Infinity for an array that the prior cannot produce.
   */
  logDensity(array: BarycenterArray): number;
}

/** An interval narrower than this share of its ends holds too few doubles to measure. */
const UNRESOLVED = 1e-12;

/** The root's law on the support, or its fixed value. */
function rootOf(mean: number | Distribution, lower: number, upper: number): number | Conditional {
  if (typeof mean === "number") {
    if (mean > lower && mean < upper) return mean;
    throw new InputError(
      `the mean ${mean} is not inside the support ${lower}:${upper}; move it or widen the support`,
      "mean",
    );
  }
  const law = new Conditional(checkLaw(mean, "mean"), lower, upper);
  if (law.logMass > -Infinity) return law;
  throw new InputError(
    `the law of the mean has no mass in the support ${lower}:${upper}; choose one that has`,
    "mean",
  );
}

/**
 * The prior DSBA(n, H) of Jara and Sing-Long (2025). The root is the mean; every other node, down to level
 * n + 1, is drawn from its base law restricted to its interval. Inversion then gives a random measure with
 * 2ⁿ atoms whose mean is the root.
 *
 * @example
 * dsbaPrior({ mean: 0, base: normal(0, 1), depth: 4 }).draw(createRandom(1)).atoms;
 */
export function dsbaPrior({ mean, base, depth, support }: PriorOptions): DsbaPrior {
  const ends = supportEnds(support);
  const probabilities = depthProbabilities(depth);
  const lawOf = lawByNode(base, probabilities.length - 1);
  const root = rootOf(mean, ends.lower, ends.upper);

  function drawDepth(random: Pick<Random, "uniform">): number {
    if (typeof depth === "number") return depth;
    let rest = random.uniform();
    const drawn = probabilities.findIndex((probability) => (rest -= probability) < 0);
    return drawn >= 0 ? drawn : probabilities.findLastIndex((probability) => probability > 0);
  }

  /** The u-quantile of a node's base law on its interval, or NaN when the interval is too narrow to hold one. */
  function drawNode(node: number, lower: number, upper: number, u: number): number {
    const law = new Conditional(lawOf(node), lower, upper);
    if (law.logMass > -Infinity) return law.quantile(u);
    if (upper - lower <= UNRESOLVED * Math.min(Math.abs(lower), Math.abs(upper)) + 1e-300) return NaN;
    const [level, position] = placeOf(node);
    throw new InputError(
      `the base law of level ${level}, node ${position} has no mass between ${lower} and ${upper}; choose one that covers the support`,
      "base",
    );
  }

  function draw(random: Pick<Random, "uniform">): BarycenterArray {
    const nodes = new Float64Array(2 << drawDepth(random));
    nodes[1] = typeof root === "number" ? root : root.quantile(random.uniform());
    const drawBelow = (node: number, lower: number, upper: number): void => {
      if (2 * node >= nodes.length) return;
      const middle = nodes[node];
      const open = lower < middle && middle < upper;
      const left = open ? drawNode(2 * node, lower, middle, random.uniform()) : NaN;
      const right = open ? drawNode(2 * node + 1, middle, upper, random.uniform()) : NaN;
      // Where doubles cannot keep the three apart, the node is a point mass.
      const splits = (lower < left || lower === ends.lower) && left < middle && middle < right;
      if (splits && !Number.isFinite(right - left)) {
        throw new InputError(
          "the base law drew a value beyond the range of doubles; choose lighter tails",
          "base",
        );
      }
      nodes[2 * node] = splits ? left : middle;
      nodes[2 * node + 1] = splits ? right : middle;
      drawBelow(2 * node, lower, middle);
      drawBelow(2 * node + 1, middle, upper);
    };
    drawBelow(1, ends.lower, ends.upper);
    return BarycenterArray.fromNodes(nodes, ends);
  }

  function logDensity({ nodes, depth: arrayDepth }: BarycenterArray): number {
    const logSubtree = (node: number, lower: number, upper: number): number => {
      if (node >= nodes.length) return 0;
      const value = nodes[node];
      const law = lawOf(node);
      const logHeight = value > lower && value < upper ? law.logDensity(value) : -Infinity;
      if (logHeight === -Infinity) return logHeight;
      const own = logHeight - logIntervalProbability(law, lower, upper);
      return own + logSubtree(2 * node, lower, value) + logSubtree(2 * node + 1, value, upper);
    };
    const logRoot =
      typeof root === "number" ? Math.log(Number(nodes[1] === root)) : root.logDensity(nodes[1]);
    const logTop = Math.log(probabilities[arrayDepth] ?? 0) + logRoot;
    if (logTop === -Infinity) return logTop;
    return logTop + logSubtree(2, ends.lower, nodes[1]) + logSubtree(3, nodes[1], ends.upper);
  }

  return { draw, logDensity };
}
