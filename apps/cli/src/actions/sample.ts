import type { SavedFitFlags } from "../flags/saved-fit";
import { csv } from "../output/csv";
import { outlet } from "../output/print";
import { openFit } from "../results/fit-file";

interface SampleFlags extends SavedFitFlags {
  readonly size: number;
  readonly seed?: number;
  readonly out?: string;
}

export async function sample(path: string, flags: SampleFlags): Promise<void> {
  const { result, warn } = await openFit(path, flags);
  const write = outlet(flags.out, [path]);
  const posterior = result.posterior();
  const values = posterior.sample(flags.size, { seed: flags.seed });
  const name = posterior.record.description.label ?? "value";
  await write(csv({ columns: [name], length: values.length, row: (i) => [values[i]] }));
  warn();
}
