import { type Kernel, links } from "@dsba/kernels";
import { type Cuts, MergingError } from "./merging";
import type { Cells, MixtureDraws } from "./model";

/** The sd over the posterior of the guide's error in the log-likelihood. It costs a few points of acceptance. */
const TOLERANCE = 0.04;
/** A guide is not worth having for fewer cells than this, or with more than this share of their number. */
const FEWEST_CELLS = 128;
const LARGEST_SHARE = 0.7;

/**
 * Weighted points, far fewer than the cells, whose log-likelihood is nearly theirs under `draws`. A narrow component
 * could collapse on a point, so they may only steer trajectories, which the cells then accept or reject.
 */
export function guidePoints(kernel: Kernel, cells: Cells, draws: MixtureDraws): Cells | undefined {
  if (cells.count.length < FEWEST_CELLS) return undefined;
  const pairs = gaussPairs(kernel, cells);
  const points = pairs(new MergingError(kernel, cells, draws, pairs).refine(TOLERANCE));
  const used = (values: Float64Array) => values.filter((_, i) => points.count[i] > 0);
  const count = used(points.count);
  if (count.length > LARGEST_SHARE * cells.count.length) return undefined;
  return { count, position: used(points.position), t1: used(points.t1), t2: used(points.t2) };
}

/**
 * Replaces each run of cells by its two-point Gauss rule on the link scale, whose error falls as the fourth power of
 * the run's width. With mean μ, variance v and s = m₃/2v the points are μ + s ± √(v + s²). What each cell's spread
 * adds to its statistics is shared between them linearly.
 */
function gaussPairs(kernel: Kernel, cells: Cells): (cuts: Cuts) => Cells {
  const { link, inverse } = links[kernel.support];
  const eta = cells.position.map(link);
  const plain = Array.from(cells.position, (x) => kernel.statistics(x));
  return (cuts) => {
    const [count, position, t1, t2] = [0, 1, 2, 3].map(() => new Float64Array(2 * (cuts.length - 1)));
    for (let run = 0; run < cuts.length - 1; run++) {
      const [start, end] = [cuts[run], cuts[run + 1]];
      const sum = (term: (cell: number) => number) => {
        let total = 0;
        for (let cell = start; cell < end; cell++) total += cells.count[cell] * term(cell);
        return total;
      };
      const total = sum(() => 1);
      const mean = sum((cell) => eta[cell]) / total;
      const variance = sum((cell) => (eta[cell] - mean) ** 2) / total;
      const distinct = eta[end - 1] > eta[start] && variance > 0;
      const skew = distinct ? sum((cell) => (eta[cell] - mean) ** 3) / total / (2 * variance) : 0;
      const reach = Math.sqrt(variance + skew * skew);
      [-1, 1].forEach((side, j) => {
        const at = 2 * run + j;
        const share = (cell: number) =>
          distinct ? 0.5 + (side * (eta[cell] - mean - skew)) / (2 * reach) : j;
        position[at] = inverse(mean + skew + side * reach);
        count[at] = sum(share);
        const [first, second] = kernel.statistics(position[at]);
        const divisor = count[at] || 1;
        t1[at] = first + sum((cell) => share(cell) * (cells.t1[cell] - plain[cell][0])) / divisor;
        t2[at] = second + sum((cell) => share(cell) * (cells.t2[cell] - plain[cell][1])) / divisor;
      });
    }
    return { count, position, t1, t2 };
  };
}
