import { InputError } from "@dsba/sba-core";
import { densityFamily } from "./density-family";
import { type DensityRun, sampleDensity } from "./density/sample-density";
import { decodeFit } from "./file/container";
import { wrongKind } from "./file/damaged";
import { GROUPS_KIND, type GroupFits, type StoredGroup, storedGroups } from "./file/groups";
import { type FitOptions, beginDensity } from "./fit";
import { type LoadedExtensions, kernelOf, loadExtensions } from "./model/extensions";
import { splitOptions } from "./model/options";
import type { Observations } from "./observations/observations";
import { type ResumeOptions, storedDensityRun } from "./resume";
import { checkpointKind, withCheckpoints } from "./sampling/checkpoint";
import { Crew } from "./sampling/crew";
import type { Progress } from "./sampling/run";
import { type Controls, splitSampling } from "./sampling/settings";

export interface GroupOptions extends FitOptions {
  /** A mean, or a law for it, for each group. A group that is not listed takes `mean`. */
  readonly means?: ReadonlyMap<string, number | string>;
}

/**
 * Fits each group on its own, on shared threads. Each gives what `fit` would with the same seed. Bad data in one
 * group do not lose the others.
 */
export async function fitGroups(
  groups: ReadonlyMap<string, Observations>,
  { means, ...options }: GroupOptions = {},
): Promise<GroupFits> {
  const { settings, controls, rest } = splitSampling(options);
  const { evidence, label, ...model } = rest;
  const { extensions } = await splitOptions(model);
  const begun: StoredGroup<DensityRun>[] = [];
  for (const [name, observations] of groups) {
    controls.signal?.throwIfAborted();
    try {
      const { fitting } = await beginDensity(
        observations,
        { ...model, evidence, label, mean: means?.get(name) ?? model.mean },
        settings,
      );
      begun.push({ name, fit: fitting });
    } catch (error) {
      begun.push({ name, error: badInput(error).message });
    }
  }
  return finishGroups(begun, extensions, controls);
}

/** As `resume`, for a file of groups or its checkpoint. */
export async function resumeGroups(
  bytes: Uint8Array | ArrayBuffer,
  options: ResumeOptions = {},
): Promise<GroupFits> {
  const { controls, rest } = splitSampling(options);
  const { kind, content } = decodeFit(bytes);
  if (kind !== GROUPS_KIND && kind !== checkpointKind(GROUPS_KIND))
    throw wrongKind(kind, "a fit of groups or its checkpoint");
  const stored = storedGroups(content, (fit) => storedDensityRun(fit, options.draws));
  return finishGroups(stored, await loadExtensions(rest), controls);
}

function finishGroups(
  groups: readonly StoredGroup<DensityRun>[],
  extensions: LoadedExtensions,
  controls: Controls,
): Promise<GroupFits> {
  const runs = groups.filter((group) => "fit" in group);
  const chains = runs.reduce((sum, { fit }) => sum + fit.settings.chains, 0);
  const results: GroupFits = new Map(
    groups.map((group) => [group.name, new InputError("error" in group ? group.error : "")]),
  );
  const shares = runs.map(() => 0);
  return withCheckpoints(GROUPS_KIND, { groups }, controls, (onSegment) =>
    Crew.run(densityFamily, extensions, { ...controls, chains }, async (crew) => {
      const waiting = runs.entries();
      const fitInTurn = async () => {
        for (const [index, { name, fit }] of waiting) {
          const report = ({ phase, done, total }: Progress) => {
            shares[index] = Math.max(
              shares[index],
              phase === "sampling" ? 1 / 3 + (2 * done) / (3 * total) : done / (3 * total),
            );
            onSegment({
              phase: "sampling",
              done: Math.round(1000 * shares.reduce((sum, share) => sum + share)),
              total: 1000 * runs.length,
            });
          };
          results.set(
            name,
            await sampleDensity(fit, kernelOf(fit.problem.model.kernel, extensions), crew, report).catch(
              badInput,
            ),
          );
        }
      };
      // A spare group keeps the threads busy while another is being judged.
      await Promise.all(Array.from({ length: crew.threads + 1 }, fitInTurn));
      return results;
    }),
  );
}

function badInput(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}
