import type { Diagnostics, Estimate, MixtureDistribution, ResolvedModel, Summary } from "@dsba/fit";
import { densityChart } from "./chart";
import { fields, noteLines, paragraph, sections, shortName, styled, table } from "./layout";
import { count, counted, estimateCells, fixed, percent, significant } from "./numbers";

type Estimates = Pick<Summary, "level" | "mean" | "sd" | "skewness" | "quantiles" | "pointMasses">;

/** Whether the chains converged, and on what evidence. */
export function convergenceLines(
  converged: boolean,
  { rhat, essBulk, essTail, divergences }: Diagnostics,
): string[] {
  const figures = `R-hat ${fixed(rhat, 3)}, effective draws ${count(essBulk)} (tails ${count(essTail)}), ${counted(divergences, "divergence")}`;
  const lines = paragraph(`${converged ? "Converged" : "NOT CONVERGED"}: ${figures}`);
  return lines.map((line) => styled(converged ? "green" : ["bold", "red"], line));
}

export function meanCells(mean: Summary["mean"], model: ResolvedModel): [string, string] {
  return mean.fixed ? [String(model.mean), "fixed"] : estimateCells(mean);
}

export function estimateTable(
  { level, mean, sd, skewness, quantiles, pointMasses }: Estimates,
  model: ResolvedModel,
): string[] {
  const row = (name: string, estimate: Estimate) => [name, ...estimateCells(estimate)];
  return table(
    "lrl",
    ["", "estimate", `${percent(level)} interval`],
    [
      ["mean", ...meanCells(mean, model)],
      row("sd", sd),
      row("skewness", skewness),
      ...quantiles.map((point) => row(point.at === 0.5 ? "median" : `${percent(point.at)} quantile`, point)),
      ...pointMasses.map((pile) => row(`P(exactly ${pile.value})`, pile)),
    ],
  );
}

/** A law with its long numbers cut short. The JSON summary has every digit. */
export function lawText(law: ResolvedModel["base" | "dispersion"], support: string): string {
  if (typeof law === "string") return law.replace(/\d+\.\d{7,}/g, (digits) => significant(Number(digits), 5));
  if ("extension" in law) return law.extension;
  if ("link" in law) return lawText(law.link, support) + linkText(support);
  return `precision ~ gamma(${law.precisionShape}, rate), rate ~ ${lawText(law.rate, support)}`;
}

function linkText(support: string): string {
  if (support === "real") return "";
  return /positive|inf/.test(support) ? " on the log scale" : " on the logit scale";
}

export function modelFields(model: ResolvedModel): [string, string | false][] {
  const { kernel, support, variant, depth, mean, base, dispersion } = model;
  const depths = typeof depth === "number" ? depth : `${depth.min} to ${depth.max}`;
  return [
    ["Model", `${kernel} kernel, support ${support}, ${variant} variant, depth ${depths}`],
    ["Mean prior", typeof mean !== "number" && lawText(mean, support)],
    ["Base", lawText(base, support)],
    ["Dispersion", lawText(dispersion, support)],
  ];
}

export function samplingText({
  chains,
  draws,
  warmup,
  seed,
}: Pick<Summary, "chains" | "draws" | "warmup" | "seed">): string {
  return `${counted(chains, "chain")} of ${counted(draws, "draw")}, after ${count(warmup)} of warm-up; seed ${seed}`;
}

export function criteriaText({ loo, waic, lpml }: Pick<Summary, "loo" | "waic" | "lpml">): string {
  return `LOO elpd ${fixed(loo.elpd, 1)} (se ${fixed(loo.se, 1)}), WAIC ${fixed(waic, 1)}, LPML ${fixed(lpml, 1)}`;
}

function depthTable({ model: { depth }, depthProbability = [] }: Summary): string[] {
  if (typeof depth === "number") return [];
  const depths = depthProbability.map((_, i) => String(depth.min + i));
  return table("l", ["depth", ...depths], [["probability", ...depthProbability.map((p) => fixed(p, 2))]]);
}

export function sampleText({
  label,
  observations,
  censored,
  skipped,
}: Pick<Summary, "label" | "observations" | "censored" | "skipped">): string {
  const size = [
    counted(observations, "observation"),
    censored > 0 && `${count(censored)} of them censored`,
    skipped > 0 && `${count(skipped)} more skipped as missing`,
  ];
  return (label === undefined ? "" : `${shortName(label)}: `) + size.filter(Boolean).join(", ");
}

/** A density fit's summary, for a reader. */
export function summaryLines(summary: Summary, distribution: MixtureDistribution): string[] {
  const { model, merging, logEvidence, logEvidenceSe = NaN } = summary;
  return sections(
    [styled("bold", sampleText(summary)), ...convergenceLines(summary.converged, summary.diagnostics)],
    densityChart(distribution, summary.level),
    estimateTable(summary, model),
    depthTable(summary),
    fields([
      ...modelFields(model),
      ["Sampling", samplingText(summary)],
      [
        "Merging",
        `${counted(merging.cells, "cell")}; the log-likelihood's error has sd ${significant(merging.error, 2)}`,
      ],
      ["Prediction", criteriaText(summary)],
      [
        "Evidence",
        logEvidence !== undefined && `log ${fixed(logEvidence, 2)} (se ${fixed(logEvidenceSe, 2)})`,
      ],
    ]),
    noteLines(summary.notes),
  );
}
