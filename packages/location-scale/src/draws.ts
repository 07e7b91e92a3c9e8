import type { Kernel } from "@dsba/kernels";
import { type Statistics, Workspace, logMixture } from "@dsba/wasm-accel";
import { BYTES_PER_COMPONENT, allocateComponents } from "./components";
import type { Mixture } from "./mixture";
import type { MixtureDraws } from "./model";

export function allocateDraws(length: number, components: number, piles: number): MixtureDraws {
  const rows = (width: number) => new Float64Array(length * width);
  return {
    length,
    components,
    atom: rows(components),
    weight: rows(components),
    dispersion: rows(components),
    pileWeight: rows(piles),
    mean: rows(1),
    depth: new Uint8Array(length),
  };
}

/** Stores a mixture, as it stands after `forward`, in row `index`, padded at zero weight if that is wider. */
export function storeDraw(
  { components, weight, root, model }: Mixture,
  draws: MixtureDraws,
  index: number,
): void {
  const { mean, precision } = components;
  const inverted = model.kernel.precisionPower < 0;
  for (let slot = 0, at = index * draws.components; slot < draws.components; slot++, at++) {
    const l = Math.min(slot, weight.length - 1);
    draws.atom[at] = mean[l];
    draws.weight[at] = slot === l ? weight[l] : 0;
    draws.dispersion[at] = inverted ? 1 / precision[l] : precision[l];
  }
  const piles = root.weight.length - 1;
  for (let j = 0; j < piles; j++) draws.pileWeight[index * piles + j] = root.weight[j];
  draws.mean[index] = root.mean;
  draws.depth[index] = model.depth;
}

/** Rows `start` to `end` (exclusive) of a set of draws. */
export interface DrawRange {
  readonly draws: MixtureDraws;
  readonly start: number;
  readonly end: number;
}

/** Copies ranges of draws into one set. Narrower rows are padded with their last component, at zero weight. */
export function joinDraws(ranges: readonly DrawRange[]): MixtureDraws {
  const length = ranges.reduce((sum, { start, end }) => sum + end - start, 0);
  const width = ranges.reduce((widest, { draws }) => Math.max(widest, draws.components), 0);
  const piles = ranges[0].draws.pileWeight.length / ranges[0].draws.length;
  const joined = allocateDraws(length, width, piles);
  let row = 0;
  for (const { draws, start, end } of ranges) {
    const { components } = draws;
    const rowsAtOnce = components === width ? end - start : 1;
    for (let from = start, to = row; from < end; from += rowsAtOnce, to += rowsAtOnce) {
      for (const key of ["atom", "weight", "dispersion"] as const) {
        const source = draws[key].subarray(from * components, (from + rowsAtOnce) * components);
        joined[key].set(source, to * width);
        if (key !== "weight")
          joined[key].fill(source[components - 1], to * width + components, (to + 1) * width);
      }
    }
    joined.pileWeight.set(draws.pileWeight.subarray(start * piles, end * piles), row * piles);
    joined.mean.set(draws.mean.subarray(start, end), row);
    joined.depth.set(draws.depth.subarray(start, end), row);
    row += end - start;
  }
  return joined;
}

/** The statistics of exact points, in standard units. */
export function pointStatistics(kernel: Kernel, points: ArrayLike<number>): Statistics {
  const pairs = Array.from(points, (x) => kernel.statistics(x));
  return { t1: Float64Array.from(pairs, ([t1]) => t1), t2: Float64Array.from(pairs, ([, t2]) => t2) };
}

/**
 * Returns the function that gives one draw's log Σ_l w_l·exp(a_l + b_l·t₁ + c_l·t₂) at each point or cell: the log
 * density, in standard units, of the part that is not piles. Each call overwrites the last one's result. It can
 * also read from other draws with as many components.
 */
export function drawLogDensity(
  kernel: Kernel,
  draws: MixtureDraws,
  points: Statistics,
): (index: number, from?: MixtureDraws) => Float64Array {
  const count = draws.components;
  const workspace = new Workspace(BYTES_PER_COMPONENT * count + 24 * points.t1.length);
  const components = allocateComponents(workspace, count);
  const { mean, precision, logPrecision, a } = components;
  const logWeight = workspace.allocate(count);
  const takeLogWeights = workspace.log(logWeight, logWeight);
  const takeLogPrecisions = workspace.log(precision, logPrecision);
  const coefficients = kernel.coefficients(components, workspace);
  const evaluate = logMixture(workspace, components, points);
  const inverted = kernel.precisionPower < 0;
  return (index, from = draws) => {
    for (let l = 0, at = index * count; l < count; l++, at++) {
      mean[l] = from.atom[at];
      logWeight[l] = from.weight[at];
      precision[l] = inverted ? 1 / from.dispersion[at] : from.dispersion[at];
    }
    takeLogWeights();
    takeLogPrecisions();
    coefficients.forward();
    for (let l = 0; l < count; l++) a[l] += logWeight[l];
    return evaluate();
  };
}
