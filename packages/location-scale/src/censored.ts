import { links } from "@dsba/kernels";
import { type Workspace, segmentMassesBytes } from "@dsba/wasm-accel";
import { binRows } from "./censored-binning";
import { censoredGradient } from "./censored-gradient";
import { censoredGrid } from "./censored-grid";
import { censoredRows, distinctEnds, segmentRuns } from "./censored-rows";
import { censoredValue } from "./censored-value";
import { BYTES_PER_COMPONENT } from "./components";
import { type Mixture, componentCount } from "./mixture";
import type { MixtureData, MixtureModel } from "./model";

/** The censored observations' part of the log-likelihood. Both functions follow the mixture's `forward`. */
export interface CensoredTerm {
  value(): number;
  /** Adds to the components' `gradientA`, `gradientB` and `gradientC`, and to `root.gradientLogWeight`. */
  addGradient(): void;
}

export interface CensoredPlan {
  /** The room that `bind` needs in the mixture's workspace. */
  readonly bytes: number;
  bind(mixture: Mixture, workspace: Workspace): CensoredTerm;
}

/**
 * Rows with more distinct ends than this are binned. The error's sd over the posterior grows as √N·h² at worst for
 * knots h apart, so knots in proportion to N^¼ hold it steady.
 */
const MOST_EXACT_ENDS = 512;

/** Lays out the censored term, or returns undefined if nothing is censored. */
export function planCensored(
  model: MixtureModel,
  { censored, piles }: MixtureData,
): CensoredPlan | undefined {
  if (censored.count.length === 0) return undefined;
  const link = links[model.kernel.support];
  const given = censoredRows(censored, piles, link, model.units.scale < 0);
  const total = censored.count.reduce((sum, n) => sum + n, 0);
  const { rows, offset } =
    distinctEnds(given).length > MOST_EXACT_ENDS
      ? binRows(given, link, Math.min(Math.max(12 * total ** 0.25, 64), MOST_EXACT_ENDS))
      : { rows: given, offset: 0 };
  // A tail probability is smoother than a density, so the gradient of open-ended rows can do with fewer knots.
  const openEnded = rows.every(({ lower, upper }) => upper - lower === Infinity);
  const runs = segmentRuns(openEnded ? binRows(rows, link, Math.max(2 * Math.sqrt(total), 16)).rows : rows);
  const grid = censoredGrid(model.kernel, runs.cuts);
  const count = componentCount(model);
  return {
    bytes: segmentMassesBytes(grid, count) + BYTES_PER_COMPONENT * count,
    bind(mixture, workspace) {
      const value = censoredValue(mixture, segmentRuns(rows));
      return { value: () => value() + offset, addGradient: censoredGradient(mixture, runs, grid, workspace) };
    },
  };
}
