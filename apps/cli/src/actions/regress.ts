import type { ReadOptions } from "@dsba/data";
import type { Specification } from "@dsba/regression";
import type { ModelFlags } from "../flags/model";
import type { RunFlags } from "../flags/run";
import { mergeModel } from "../input/model";
import { dataPath } from "../input/source";
import { readVariables } from "../input/variables";
import { run, seeded } from "./run";

interface RegressFlags extends Specification, ReadOptions, ModelFlags, RunFlags {
  readonly coefficients?: unknown;
  readonly residualSd?: string;
}

export async function regress(file: string | undefined, flags: RegressFlags): Promise<void> {
  const [library, { regressionResult }] = await Promise.all([
    import("@dsba/regression"),
    import("../results/regression"),
  ]);
  const { formula, family, se, event, lower, upper, trials } = flags;
  const specification = { formula, family, se, event, lower, upper, trials };
  const wanted = library.regressionColumns(specification);
  const path = dataPath(file);
  const merged = mergeModel(flags);
  const { coefficients = merged.coefficients, residualSd = merged.residualSd } = flags;
  const model = library.parseRegressionModel({ ...merged, coefficients, residualSd });
  const { sampling, command } = seeded(flags);
  await run({
    flags,
    fields: { command },
    inputs: [path, flags.model],
    async sample(control) {
      const { columns, rowNumbers, notes } = await readVariables(path, wanted, flags);
      const options = { ...specification, ...model, ...sampling, ...control, rowNumbers };
      return { result: regressionResult(await library.regress(columns, options)), notes };
    },
  });
}
