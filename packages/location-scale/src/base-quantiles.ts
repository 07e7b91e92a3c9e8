import type { VectorMath } from "@dsba/kernels";
import type { StandardLaw } from "./standard-law";

/** The base law's quantile function over all the nodes of an array, in heap order. */
export interface BaseQuantiles {
  /** Sets the root's `below` and `above`. */
  placeRoot(root: number): void;
  /** Sets each node to H⁻¹(below), and `slope` to 1/h(node). */
  evaluate(): void;
}

export interface NodeArrays {
  readonly below: Float64Array;
  readonly above: Float64Array;
  readonly nodes: Float64Array;
  readonly slope: Float64Array;
}

export function baseQuantiles(base: StandardLaw, arrays: NodeArrays, math: VectorMath): BaseQuantiles {
  const quantiles =
    base.law.name === "logistic" && isUnrestricted(base)
      ? logistic(base, arrays, math)
      : anyLaw(base, arrays, math);
  if (!base.onLink) return quantiles;

  const { nodes, slope } = arrays;
  const exponentiate = math.exp(nodes, nodes);
  const logit = base.support === "unit";
  return {
    placeRoot: quantiles.placeRoot,
    evaluate() {
      quantiles.evaluate();
      exponentiate();
      for (let node = 1; node < nodes.length; node++) {
        const complement = logit ? 1 / (1 + nodes[node]) : 1;
        nodes[node] *= complement;
        slope[node] *= nodes[node] * complement;
      }
    },
  };
}

const isUnrestricted = ({ law }: StandardLaw): boolean => law.lower === -Infinity && law.upper === Infinity;

/** ξ = centre + width·log(below / above): one vector logarithm for the whole array. */
function logistic(
  base: StandardLaw,
  { below, above, nodes, slope }: NodeArrays,
  math: VectorMath,
): BaseQuantiles {
  const centre = (base.law.parameters[0] - base.shift) / base.factor;
  const width = base.law.parameters[1] / base.factor;
  const takeLogs = math.log(nodes, nodes);
  return {
    placeRoot(root) {
      const odds = Math.exp((base.toLink(root) - centre) / width);
      above[1] = 1 / (1 + odds);
      below[1] = odds * above[1];
    },
    evaluate() {
      for (let node = 1; node < nodes.length; node++) {
        const p = below[node];
        const inverse = 1 / (p * above[node]);
        nodes[node] = p * p * inverse;
        slope[node] = width * inverse;
      }
      takeLogs();
      for (let node = 1; node < nodes.length; node++) nodes[node] = centre + width * nodes[node];
    },
  };
}

function anyLaw(
  base: StandardLaw,
  { below, above, nodes, slope }: NodeArrays,
  math: VectorMath,
): BaseQuantiles {
  const { law, shift, factor } = base;
  const logFactor = Math.log(Math.abs(factor));
  const exponentiate = math.exp(slope, slope);
  return {
    placeRoot(root) {
      below[1] = base.cdf(root);
      above[1] = below[1] < 0.5 ? 1 - below[1] : base.survival(root);
    },
    evaluate() {
      for (let node = 1; node < nodes.length; node++) {
        const given = base.givenQuantile(below[node], above[node]);
        nodes[node] = (given - shift) / factor;
        slope[node] = -law.logDensity(given) - logFactor;
      }
      exponentiate();
    },
  };
}
