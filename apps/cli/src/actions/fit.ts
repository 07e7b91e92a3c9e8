import { fit as fitDensity, fitGroups, parseModel } from "@dsba/fit";
import { Stop } from "../failure";
import type { DataFlags } from "../flags/data";
import type { ModelFlags } from "../flags/model";
import type { RunFlags } from "../flags/run";
import { observationsOf, openData } from "../input/columns";
import { readMeans, splitGroups, unmatchedMeans } from "../input/groups";
import { mergeModel } from "../input/model";
import { dataPath } from "../input/source";
import { densityResult } from "../results/density";
import { groupsResult } from "../results/groups";
import { run, seeded } from "./run";

interface FitFlags extends DataFlags, ModelFlags, RunFlags {
  readonly by?: string;
  readonly means?: string;
  readonly evidence?: boolean;
}

export async function fit(file: string | undefined, flags: FitFlags): Promise<void> {
  const { by, evidence } = flags;
  if (flags.means !== undefined && by === undefined)
    throw new Stop("--means gives each group's mean; add --by");
  const path = dataPath(file);
  const model = parseModel(mergeModel(flags));
  const { sampling, command } = seeded(flags);
  const fields = { command };
  await run({
    flags,
    fields,
    inputs: [path, flags.model, flags.means],
    async sample(control) {
      const data = await openData(path, flags);
      const options = { ...model, ...sampling, ...control, label: data.label, evidence };
      if (by === undefined) {
        return { result: densityResult(await fitDensity(observationsOf(data), options)), notes: data.notes };
      }
      const means = flags.means === undefined ? undefined : await readMeans(flags.means, by);
      const { groups, skipped } = await splitGroups(data);
      const notes = [...data.notes, ...(means ? unmatchedMeans(groups, means) : [])];
      const grouping = { by, skipped };
      Object.assign(fields, grouping);
      return { result: groupsResult(await fitGroups(groups, { ...options, means }), grouping), notes };
    },
  });
}
