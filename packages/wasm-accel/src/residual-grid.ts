import type { LinearMap } from "./linear-map";
import { storeValues } from "./records";
import type { Workspace } from "./workspace";

/** Below this many rows a grid saves too little. */
const FEWEST_ROWS = 2000;
const ROWS_PER_NODE = 16;
const [FEWEST_NODES, MOST_NODES] = [256, 4096];
/** The grid spans the residuals but for this share at each end, and this share of that span more on each side. */
const TAIL = 0.003;
const MARGIN = 0.1;
/** The most that precision·step² may be: the narrowest component's sd is at least two steps. */
const COARSEST = 0.25;

/** Workspace bytes that {@link residualGrid} takes. */
export const residualGridBytes = (rows: number): number => 24 * (rows + MOST_NODES + 10);

/**
 * A grid over the residuals as they now stand, or nothing if they are few. Its `gradient` costs a few operations a
 * row, whatever the number of components, and has a relative error near (step/sd)³ in each row's terms.
 */
export function residualGrid(
  workspace: Workspace,
  normals: number,
  { value, gradient, rows }: LinearMap,
  spread: number,
) {
  if (rows < FEWEST_ROWS) return undefined;
  const sorted = value.subarray(0, rows).toSorted();
  const [lower, upper] = [TAIL, 1 - TAIL].map((share) => sorted[Math.floor(share * rows)]);
  const size = Math.min(Math.max(Math.ceil(rows / ROWS_PER_NODE), FEWEST_NODES), MOST_NODES);
  const step = ((1 + 2 * MARGIN) * (upper - lower)) / size;
  if (!(step > 0)) return undefined;
  const places = Array.from({ length: size }, (_, node) => lower - MARGIN * (upper - lower) + node * step);
  const [node, weight, nodeSlope] = [places, [], []].map((values) =>
    workspace.address(storeValues(workspace, values, size + rows + 8)),
  );
  const [residual, slope, loop] = [
    workspace.address(value),
    workspace.address(gradient),
    workspace.loops.residualGridGradient,
  ];
  return {
    resolves: (precision: Float64Array) => precision.every((each) => each * step * step <= COARSEST),
    gradient: () => loop(normals, residual, slope, rows, spread, node, weight, nodeSlope, size),
  };
}
