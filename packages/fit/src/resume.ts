import type { DensityJob } from "./density/job";
import { type DensityRun, checkDensitySize } from "./density/sample-density";
import { decodeFit } from "./file/container";
import { damaged, wrongKind } from "./file/damaged";
import { checkRecord } from "./file/record-shape";
import { finishDensity } from "./fit";
import { type ExtensionSources, loadExtensions } from "./model/extensions";
import { DENSITY_KIND, type Posterior } from "./posterior/posterior";
import { checkpointKind, continuedRun, reopenedRun } from "./sampling/checkpoint";
import { mixtureColumns } from "./sampling/mixture-table";
import type { SamplingOptions } from "./sampling/run";
import { type Controls, splitSampling } from "./sampling/settings";

/** A fit that used a contributed kernel or law needs it again, since a file never loads code. */
export interface ResumeOptions extends Controls, Pick<SamplingOptions, "draws">, ExtensionSources {}

/**
 * Continues a checkpoint, or a finished fit, to `draws` a chain. A run that was given `draws` ends with the same
 * draws as if it had been given this many and never stopped.
 */
export async function resume(
  bytes: Uint8Array | ArrayBuffer,
  options: ResumeOptions = {},
): Promise<Posterior> {
  const { controls, rest } = splitSampling(options);
  const { kind, content } = decodeFit(bytes);
  if (kind !== DENSITY_KIND && kind !== checkpointKind(DENSITY_KIND)) {
    throw wrongKind(kind, "a single density fit or its checkpoint");
  }
  return finishDensity(storedDensityRun(content, options.draws), await loadExtensions(rest), controls);
}

/** The run that a checkpoint, or a finished fit's record, holds. */
export function storedDensityRun(content: unknown, draws: number | undefined): DensityRun {
  const fitting =
    typeof content === "object" && content && "problem" in content
      ? unfinished(content as DensityRun, draws)
      : finished(content, draws);
  checkDensitySize(fitting);
  return fitting;
}

function unfinished(stored: DensityRun, draws: number | undefined): DensityRun {
  if (!stored.problem?.model || !stored.settings) throw damaged("its model is missing");
  if (!stored.state)
    return { ...stored, settings: { ...stored.settings, draws: draws ?? stored.settings.draws } };
  const state = continuedRun<DensityJob>(stored.state, draws);
  return { ...stored, state, settings: state.settings };
}

function finished(content: unknown, draws: number | undefined): DensityRun {
  const { run, draws: made, model, units, data, description, notes, evidence } = checkRecord(content);
  const state = reopenedRun<DensityJob>(run, mixtureColumns(made), draws ?? run.draws);
  const problem = { model, units, data, description, notes };
  return {
    problem,
    depthGiven: true,
    wantsEvidence: evidence !== undefined,
    state,
    settings: state.settings,
  };
}
