import { tell } from "../failure";
import type { DataFlags } from "../flags/data";
import type { SavedFitFlags } from "../flags/saved-fit";
import { observationsOf, openData } from "../input/columns";
import { json, print, printLines } from "../output/print";
import { openFit } from "../results/fit-file";
import { sections, table } from "../terminal/layout";
import { fixed } from "../terminal/numbers";
import { sampleText } from "../terminal/summary";

export async function score(
  path: string,
  file: string,
  flags: SavedFitFlags & DataFlags & { json?: boolean },
): Promise<void> {
  const { result, warn } = await openFit(path, flags);
  const posterior = result.posterior();
  const data = await openData(file, flags, posterior.record.description.label);
  const scored = await posterior.score(observationsOf(data));
  data.notes.forEach((note) => tell(note));
  if (flags.json) await print([json(scored)]);
  else {
    const rows = [
      ["total", fixed(scored.total, 2), fixed(scored.se, 2)],
      ["per observation", fixed(scored.mean, 4), fixed(scored.meanSe, 4)],
    ];
    const heading = sampleText({ ...scored, label: data.label, censored: 0 });
    await printLines(sections([heading], table("lrr", ["", "log predictive density", "se"], rows)));
  }
  warn();
}
