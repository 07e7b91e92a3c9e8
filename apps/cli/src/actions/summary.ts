import type { SummaryFlags } from "../flags/run";
import type { SavedFitFlags } from "../flags/saved-fit";
import { openFit } from "../results/fit-file";
import { printSummary } from "./run";

export async function summary(path: string, flags: SavedFitFlags & SummaryFlags): Promise<void> {
  const { result } = await openFit(path, flags);
  await printSummary(result, flags);
}
