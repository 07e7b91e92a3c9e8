import {
  countText,
  decimalText,
  estimateTexts,
  integerText,
  percentText,
  sharedNotes,
  type MixtureDistribution,
  type Summary,
} from "@dsba/fit";
import { overlayChart } from "./chart";
import { noteLines, paragraph, quotedNames, sections, shortName, styled, table } from "./layout";
import { meanCells, sampleText } from "./summary";

interface GroupSummary extends Pick<Summary, "observations" | "skipped"> {
  readonly by: string;
  readonly groups: readonly ({ readonly name: string } & (Summary | { readonly error: string }))[];
}

/** The fits of --by side by side. A note that several groups share is given once. */
export function groupSummaryLines(
  summary: GroupSummary,
  distributions: ReadonlyMap<string, MixtureDistribution>,
): string[] {
  const { by, groups } = summary;
  const fitted = groups.flatMap((group) => ("error" in group ? [] : [group]));
  const [{ label, level }] = fitted;
  const rows = groups.map((group) => {
    if ("error" in group) return [shortName(group.name), "", "", "", "", "", "", "FAILED"];
    const { name, observations, mean, model, sd, quantiles, diagnostics, converged } = group;
    return [
      shortName(name),
      integerText(observations),
      ...meanCells(mean, model),
      estimateTexts(sd)[0],
      ...quantiles.filter(({ at }) => at === 0.5).map((median) => estimateTexts(median)[0]),
      decimalText(diagnostics.rhat, 3),
      converged ? "converged" : "NOT CONVERGED",
    ];
  });
  const notes = groups.map((group) => [group.name, "error" in group ? [group.error] : group.notes] as const);
  const censored = fitted.reduce((sum, group) => sum + group.censored, 0);
  return sections(
    [
      styled(
        "bold",
        `${sampleText({ ...summary, label, censored })}, in ${countText(groups.length, "group")}`,
      ),
    ],
    overlayChart(distributions),
    table(
      "lrrlrrrl",
      [shortName(by), "n", "mean", `${percentText(level)} interval`, "sd", "median", "R-hat", ""],
      rows,
    ),
    noteLines(sharedNotes(notes, quotedNames)),
    paragraph("For one group in full, save the fit with --out and run dsba summary FIT --group NAME."),
  );
}
