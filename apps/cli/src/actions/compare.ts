import { decimalText, integerText, compare as compareFits, type Comparison } from "@dsba/fit";
import type { SavedFitFlags } from "../flags/saved-fit";
import { json, print, printLines } from "../output/print";
import { openFit } from "../results/fit-file";
import { paragraph, sections, table } from "../terminal/layout";

/** A difference below this is small whatever its standard error (the loo package's rule of thumb). */
const SMALL_DIFFERENCE = 4;

function verdict([best, ...others]: readonly Comparison[]): string {
  const close = others.filter(({ elpdDiff, seDiff }) => -elpdDiff < Math.max(SMALL_DIFFERENCE, 2 * seDiff));
  if (close.length === 0) return `${best.name} predicts best, by more than two standard errors.`;
  return (
    `The data do not separate ${best.name} from ${close.map(({ name }) => name).join(", ")}: that takes a ` +
    `difference above ${SMALL_DIFFERENCE} and above twice its standard error.`
  );
}

export async function compare(
  paths: readonly string[],
  flags: SavedFitFlags & { json?: boolean },
): Promise<void> {
  const fits = [];
  for (const path of paths) fits.push(await openFit(path, flags));
  const ranked = compareFits(
    fits.map(({ result }) => result.comparable()),
    paths,
  );
  if (flags.json) await print([json(ranked)]);
  else {
    const rows = ranked.map(({ name, elpdDiff, seDiff, elpd, se, p, highParetoK }) => [
      name,
      ...[elpdDiff, seDiff, elpd, se, p].map((value) => decimalText(value, 1)),
      integerText(highParetoK),
    ]);
    const header = ["fit", "elpd_diff", "se_diff", "elpd_loo", "se", "p_loo", "k>0.7"];
    await printLines(sections(table("l", header, rows), paragraph(verdict(ranked))));
  }
  for (const { warn } of fits) warn();
}
