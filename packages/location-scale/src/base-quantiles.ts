import type { ArrayPass, Workspace } from "@dsba/wasm-accel";
import type { StandardLaw } from "./standard-law";

/** The base law's quantile function over all the nodes of an array. */
export interface BaseQuantiles {
  /** Sets the root's `tails`. */
  placeRoot(root: number): void;
  /** Sets `nodes` to H⁻¹ of their `tails`, and `slope` to 1/h(node). */
  evaluate(): void;
}

export function baseQuantiles(base: StandardLaw, array: ArrayPass, workspace: Workspace): BaseQuantiles {
  const { name, lower, upper } = base.law;
  const plainLogistic = name === "logistic" && lower === -Infinity && upper === Infinity;
  const quantiles = plainLogistic ? logistic(base, array) : anyLaw(base, array, workspace);
  if (!base.onLink) return quantiles;

  const { nodes, slope } = array;
  const exponentiate = workspace.exp(nodes, nodes);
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

function logistic(base: StandardLaw, { tails, logisticNodes }: ArrayPass): BaseQuantiles {
  const centre = (base.law.parameters[0] - base.shift) / base.factor;
  const width = base.law.parameters[1] / base.factor;
  return {
    placeRoot(root) {
      const odds = Math.exp((base.toLink(root) - centre) / width);
      tails[3] = 1 / (1 + odds);
      tails[2] = odds * tails[3];
    },
    evaluate: () => logisticNodes(centre, width),
  };
}

function anyLaw(base: StandardLaw, { tails, nodes, slope }: ArrayPass, workspace: Workspace): BaseQuantiles {
  const { law, shift, factor } = base;
  const logFactor = Math.log(Math.abs(factor));
  const exponentiate = workspace.exp(slope, slope);
  return {
    placeRoot(root) {
      tails[2] = base.cdf(root);
      tails[3] = tails[2] < 0.5 ? 1 - tails[2] : base.survival(root);
    },
    evaluate() {
      for (let node = 1; node < nodes.length; node++) {
        const given = base.givenQuantile(tails[2 * node], tails[2 * node + 1]);
        nodes[node] = (given - shift) / factor;
        slope[node] = -law.logDensity(given) - logFactor;
      }
      exponentiate();
    },
  };
}
