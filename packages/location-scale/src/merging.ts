import { type Kernel, links } from "@dsba/kernels";
import { CELLS_PER_BLOCK } from "@dsba/wasm-accel";
import { drawLogDensity } from "./draws";
import type { Cells, MixtureDraws } from "./model";

/** Runs of neighbouring fine cells: run i is from `cuts[i]` up to, and not including, `cuts[i + 1]`. */
export type Cuts = readonly number[];

/** Fewer cells than this are never merged: the loop over them costs little beside the rest of a gradient. */
const FEWEST_CELLS = 2 * CELLS_PER_BLOCK;

/** Each run as one cell. By Jensen's inequality their likelihood is a lower bound on the fine cells'. */
export function mergeCells(fine: Cells, cuts: Cuts): Cells {
  const count = Float64Array.from({ length: cuts.length - 1 }, (_, run) => {
    let total = 0;
    for (let cell = cuts[run]; cell < cuts[run + 1]; cell++) total += fine.count[cell];
    return total;
  });
  const average = (values: Float64Array) =>
    count.map((_, run) => weightedMean(values, fine.count, cuts[run], cuts[run + 1]));
  return { count, position: average(fine.position), t1: average(fine.t1), t2: average(fine.t2) };
}

/** Runs chosen before there are draws: narrow in both rank and value on the link scale, about 28·N^¼ of them. */
export function initialCuts(kernel: Kernel, fine: Cells): Cuts {
  const { link } = links[kernel.support];
  const observations = fine.count.reduce((sum, n) => sum + n, 0);
  const wanted = Math.min(Math.max(96, 28 * observations ** 0.25), 1024);
  if (fine.count.length <= wanted) return everyCell(fine);
  let cuts: Cuts = [0, fine.count.length];
  while (cuts.length - 1 < wanted) {
    const { count } = mergeCells(fine, cuts);
    cuts = splitWorst(
      fine,
      cuts,
      count.map((n, run) => n * (link(fine.position[cuts[run + 1] - 1]) - link(fine.position[cuts[run]]))),
    );
  }
  return cuts;
}

/**
 * The error that merging makes in the log-likelihood, under each of a few draws. Its mean does not move the
 * posterior; its sd across draws bounds, to first order, the shift of any estimate in posterior sds.
 */
export class MergingError {
  /** For each draw, the running total of the fine cells' log-likelihood. */
  private readonly running: Float64Array[];

  /** @param summarise What stands for the runs: the same number of cells for each, by default one. */
  constructor(
    private readonly kernel: Kernel,
    private readonly fine: Cells,
    private readonly draws: MixtureDraws,
    private readonly summarise = (cuts: Cuts) => mergeCells(fine, cuts),
  ) {
    const logDensity = drawLogDensity(kernel, draws, fine);
    this.running = Array.from({ length: draws.length }, (_, draw) => {
      const values = logDensity(draw);
      const totals = new Float64Array(values.length + 1);
      for (let cell = 0; cell < values.length; cell++)
        totals[cell + 1] = totals[cell] + fine.count[cell] * values[cell];
      return totals;
    });
  }

  /** The error's sd across draws, in total and in each run, and its mean, the `gap`. */
  measure(cuts: Cuts): { total: number; byRun: Float64Array; gap: number } {
    const merged = this.summarise(cuts);
    const logDensity = drawLogDensity(this.kernel, this.draws, merged);
    const runs = cuts.length - 1;
    const perRun = merged.count.length / runs;
    // The last entry is for the total.
    const [sum, squares] = [new Float64Array(runs + 1), new Float64Array(runs + 1)];
    const add = (entry: number, error: number) => {
      sum[entry] += error;
      squares[entry] += error * error;
    };
    this.running.forEach((totals, draw) => {
      const values = logDensity(draw);
      let total = 0;
      for (let run = 0; run < runs; run++) {
        let error = totals[cuts[run + 1]] - totals[cuts[run]];
        for (let at = perRun * run; at < perRun * (run + 1); at++) error -= merged.count[at] * values[at];
        add(run, error);
        total += error;
      }
      add(runs, total);
    });
    const n = this.draws.length;
    const sd = sum.map((s, run) => Math.sqrt(Math.max(squares[run] - (s * s) / n, 0) / Math.max(n - 1, 1)));
    return { total: sd[runs], byRun: sd.subarray(0, runs), gap: sum[runs] / n };
  }

  /** Splits the runs that err most, from `cuts` on, until the total error is within `tolerance`. */
  refine(tolerance: number, cuts: Cuts = [0, this.fine.count.length]): Cuts {
    if (this.fine.count.length <= FEWEST_CELLS) return everyCell(this.fine);
    while (cuts.length <= this.fine.count.length) {
      const { total, byRun } = this.measure(cuts);
      if (total <= tolerance && cuts.length > FEWEST_CELLS) break;
      cuts = splitWorst(this.fine, cuts, byRun);
    }
    return cuts;
  }
}

export const everyCell = ({ count }: Cells): Cuts =>
  Array.from({ length: count.length + 1 }, (_, cell) => cell);

/** Splits at their barycenters the worst runs: enough to add about a sixth, and to fill whole blocks. */
function splitWorst(fine: Cells, cuts: Cuts, badness: Float64Array): Cuts {
  const runs = cuts.length - 1;
  const step = runs < FEWEST_CELLS ? Math.ceil(runs / 2) : Math.ceil(runs / 6);
  const room =
    CELLS_PER_BLOCK *
      Math.max(Math.round((runs + step) / CELLS_PER_BLOCK), Math.floor(runs / CELLS_PER_BLOCK) + 1) -
    runs;
  const splits = Array.from({ length: runs }, (_, run) => run)
    .filter((run) => cuts[run + 1] - cuts[run] > 1)
    .sort((first, second) => badness[second] - badness[first])
    .slice(0, runs < FEWEST_CELLS ? Math.min(step, room) : room)
    .map((run) => {
      const barycenter = weightedMean(fine.position, fine.count, cuts[run], cuts[run + 1]);
      let cut = cuts[run] + 1;
      while (cut < cuts[run + 1] - 1 && fine.position[cut] <= barycenter) cut++;
      return cut;
    });
  return [...cuts, ...splits].sort((first, second) => first - second);
}

function weightedMean(values: Float64Array, weights: Float64Array, start: number, end: number): number {
  let sum = 0;
  let total = 0;
  for (let i = start; i < end; i++) {
    sum += weights[i] * (values[i] - values[start]);
    total += weights[i];
  }
  return values[start] + sum / total;
}
