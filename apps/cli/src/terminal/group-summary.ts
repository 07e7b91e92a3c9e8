import type { MixtureDistribution, Summary } from "@dsba/fit";
import { overlayChart } from "./chart";
import { noteLines, paragraph, quotedNames, sections, shortName, styled, table } from "./layout";
import { count, counted, estimateCells, fixed, percent } from "./numbers";
import { meanCells, sampleText } from "./summary";

export interface GroupSummary extends Pick<Summary, "observations" | "skipped"> {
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
      count(observations),
      ...meanCells(mean, model),
      estimateCells(sd)[0],
      ...quantiles.filter(({ at }) => at === 0.5).map((median) => estimateCells(median)[0]),
      fixed(diagnostics.rhat, 3),
      converged ? "converged" : "NOT CONVERGED",
    ];
  });
  const groupsWith = new Map<string, string[]>();
  for (const group of groups) {
    for (const note of "error" in group ? [group.error] : group.notes) {
      groupsWith.set(note, [...(groupsWith.get(note) ?? []), group.name]);
    }
  }
  const censored = fitted.reduce((sum, group) => sum + group.censored, 0);
  return sections(
    [styled("bold", `${sampleText({ ...summary, label, censored })}, in ${counted(groups.length, "group")}`)],
    overlayChart(distributions),
    table(
      "lrrlrrrl",
      [shortName(by), "n", "mean", `${percent(level)} interval`, "sd", "median", "R-hat", ""],
      rows,
    ),
    noteLines(
      [...groupsWith].map(([note, names]) =>
        names.length === groups.length ? note : `${quotedNames(names)}: ${note}`,
      ),
    ),
    paragraph("For one group in full, save the fit with --out and run dsba summary FIT --group NAME."),
  );
}
