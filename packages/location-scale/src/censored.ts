import { links } from "@dsba/kernels";
import { type Workspace, segmentMassesBytes } from "@dsba/wasm-accel";
import { binRows } from "./censored-binning";
import { censoredGradient } from "./censored-gradient";
import { censoredGrid } from "./censored-grid";
import { censoredRows, segmentRuns } from "./censored-rows";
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

/** Lays out the censored term, or returns undefined if nothing is censored. */
export function planCensored(
  model: MixtureModel,
  { censored, piles }: MixtureData,
): CensoredPlan | undefined {
  if (censored.count.length === 0) return undefined;
  const link = links[model.kernel.support];
  const { rows, offset } = binRows(censoredRows(censored, piles, link, model.units.scale < 0), link);
  const runs = segmentRuns(rows);
  const grid = censoredGrid(model.kernel, runs.cuts);
  const count = componentCount(model);
  return {
    bytes: segmentMassesBytes(grid, count) + BYTES_PER_COMPONENT * count,
    bind(mixture, workspace) {
      const value = censoredValue(mixture, runs);
      return { value: () => value() + offset, addGradient: censoredGradient(mixture, runs, grid, workspace) };
    },
  };
}
