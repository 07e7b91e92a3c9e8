import { decimalText } from "@dsba/fit";
import { tell } from "../failure";
import type { DataFlags } from "../flags/data";
import type { SavedFitFlags } from "../flags/saved-fit";
import { observationsOf, openData } from "../input/columns";
import { inFile } from "../input/source";
import { json, print, printLines } from "../output/print";
import { openFit } from "../results/fit-file";
import { sections, table } from "../terminal/layout";
import { sampleText } from "../terminal/summary";

export async function score(
  path: string,
  file: string,
  flags: SavedFitFlags & DataFlags & { json?: boolean },
): Promise<void> {
  const { result, warn } = await openFit(path, flags);
  const posterior = result.posterior();
  const data = await openData(file, flags, posterior.record.description.label);
  const scored = await posterior.score(observationsOf(data)).catch((error: unknown) => {
    throw inFile(file, error);
  });
  data.notes.forEach((note) => tell(note));
  if (flags.json) await print([json(scored)]);
  else {
    const rows = [
      ["total", decimalText(scored.total, 2), decimalText(scored.se, 2)],
      ["per observation", decimalText(scored.mean, 4), decimalText(scored.meanSe, 4)],
    ];
    const heading = sampleText({ ...scored, label: data.label, censored: 0 });
    await printLines(sections([heading], table("lrr", ["", "log predictive density", "se"], rows)));
  }
  warn();
}
