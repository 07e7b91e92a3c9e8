import type { PointwiseCriteria } from "@dsba/mcmc";

/** Up to this many cells, each is evaluated. */
export const EXACT_CELLS = 200;
/** Refinement stops once this many are. */
const MOST_NODES = 1500;
/** A run of cells is settled when a cubic predicts its middle this well, for one observation and for all in it. */
const POINT_ERROR = 2e-3;
const RUN_ERROR = 0.02;
/** Beside a Pareto k above this, the criteria are noisy and nothing is interpolated. */
const SMOOTH_K = 0.5;
const FIRST_RUNS = 24;

/** Every outermost cell, then ever longer strides towards the middle. */
function firstNodes(cells: number): number[] {
  const nodes = new Set<number>();
  for (let i = 0; i < cells / 2; i += Math.ceil(Math.min((i + 1) / 4, cells / FIRST_RUNS))) {
    nodes.add(i).add(cells - 1 - i);
  }
  return [...nodes].sort((a, b) => a - b);
}

/** The cell strictly between two others that is first past the middle of their coordinates. */
function middleCell(coordinate: Float64Array, from: number, to: number): number {
  const middle = (coordinate[from] + coordinate[to]) / 2;
  let [low, high] = [from + 1, to - 1];
  while (low < high) {
    const cell = (low + high) >> 1;
    if (coordinate[cell] < middle) low = cell + 1;
    else high = cell;
  }
  return low;
}

/**
 * The criteria of every cell, from `evaluate` at a few hundred of them. They are smooth in a cell's ascending
 * `coordinate`, so the rest are cubic interpolants. Each run between evaluated cells is tested at its middle, and
 * halved until the cubic predicts it. The tails, where cells are sparse and influential, end up exact.
 */
export function interpolateCriteria(
  coordinate: Float64Array,
  count: Float64Array,
  evaluate: (cells: readonly number[]) => PointwiseCriteria[],
): PointwiseCriteria[] {
  if (count.length <= EXACT_CELLS) return evaluate(Array.from(count.keys()));
  const criteria = new Array<PointwiseCriteria>(count.length);
  const store = (cells: readonly number[]) =>
    evaluate(cells).forEach((entry, i) => (criteria[cells[i]] = entry));
  let nodes = firstNodes(count.length);
  store(nodes);

  /** Lagrange's cubic through the two nodes on each side of the run that starts at `nodes[run]`. */
  const predict = (run: number, cell: number): PointwiseCriteria => {
    const first = Math.min(Math.max(run - 1, 0), nodes.length - 4);
    const paretoK = Math.max(criteria[nodes[run]].paretoK, criteria[nodes[run + 1]].paretoK);
    const sum = { elpdLoo: 0, paretoK, lpd: 0, pWaic: 0, logCpo: 0 };
    for (let a = first; a < first + 4; a++) {
      let weight = 1;
      for (let b = first; b < first + 4; b++) {
        const other = coordinate[nodes[b]];
        if (b !== a) weight *= (coordinate[cell] - other) / (coordinate[nodes[a]] - other);
      }
      const known = criteria[nodes[a]];
      sum.elpdLoo += weight * known.elpdLoo;
      sum.lpd += weight * known.lpd;
      sum.pWaic += weight * known.pWaic;
      sum.logCpo += weight * known.logCpo;
    }
    // Nodes that share a coordinate have no cubic through them.
    return Number.isFinite(sum.elpdLoo) ? sum : criteria[nodes[run]];
  };

  let unsettled = new Set(nodes);
  while (unsettled.size > 0 && nodes.length < MOST_NODES) {
    const tests = nodes.flatMap((from, run) => {
      const to = nodes[run + 1];
      if (!unsettled.has(from) || !(to - from > 1)) return [];
      const cell = middleCell(coordinate, from, to);
      return [{ from, to, cell, predicted: predict(run, cell) }];
    });
    const middles = tests.map(({ cell }) => cell);
    store(middles);
    nodes = [...nodes, ...middles].sort((a, b) => a - b);
    unsettled = new Set();
    for (const { from, to, cell, predicted } of tests) {
      let size = 0;
      for (let i = from + 1; i < to; i++) size += count[i];
      const error = Math.abs(predicted.elpdLoo - criteria[cell].elpdLoo);
      const smooth = Math.max(predicted.paretoK, criteria[cell].paretoK) <= SMOOTH_K;
      if (!(smooth && error <= POINT_ERROR && error * size <= RUN_ERROR)) unsettled.add(from).add(cell);
    }
  }
  for (let run = 0; run + 1 < nodes.length; run++) {
    for (let cell = nodes[run] + 1; cell < nodes[run + 1]; cell++) criteria[cell] = predict(run, cell);
  }
  return criteria;
}
