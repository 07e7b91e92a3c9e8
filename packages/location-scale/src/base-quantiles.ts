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
  const { tails, nodes, slope } = array;
  const placeRoot = (root: number) => {
    tails[2] = base.cdf(root);
    tails[3] = tails[2] < 0.5 ? 1 - tails[2] : base.survival(root);
  };
  const quantiles = vectorLoop(base, array) ?? anyLaw(base, array, workspace);
  if (!base.onLink) return { placeRoot, evaluate: quantiles };

  const exponentiate = workspace.exp(nodes, nodes);
  const logit = base.support === "unit";
  return {
    placeRoot,
    evaluate() {
      quantiles();
      exponentiate();
      for (let node = 1; node < nodes.length; node++) {
        const complement = logit ? 1 / (1 + nodes[node]) : 1;
        nodes[node] *= complement;
        slope[node] *= nodes[node] * complement;
      }
    },
  };
}

/** The loop of its own that an unrestricted logistic or normal has. */
function vectorLoop({ law, shift, factor }: StandardLaw, array: ArrayPass): (() => void) | undefined {
  const loop = new Map([
    ["logistic", array.logisticNodes],
    ["normal", array.normalNodes],
  ]).get(law.name);
  if (!loop || law.lower > -Infinity || law.upper < Infinity) return undefined;
  const [centre, width] = [(law.parameters[0] - shift) / factor, law.parameters[1] / factor];
  return () => loop(centre, width);
}

function anyLaw(base: StandardLaw, { tails, nodes, slope }: ArrayPass, workspace: Workspace): () => void {
  const { law, shift, factor } = base;
  const logFactor = Math.log(Math.abs(factor));
  const exponentiate = workspace.exp(slope, slope);
  return () => {
    for (let node = 1; node < nodes.length; node++) {
      const given = base.givenQuantile(tails[2 * node], tails[2 * node + 1]);
      nodes[node] = (given - shift) / factor;
      slope[node] = -law.logDensity(given) - logFactor;
    }
    exponentiate();
  };
}
