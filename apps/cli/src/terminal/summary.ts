import {
  countText,
  decimalText,
  estimateTexts,
  integerText,
  percentText,
  significantText,
  type Diagnostics,
  type Estimate,
  type MixtureDistribution,
  type ResolvedModel,
  type Summary,
} from "@dsba/fit";
import { densityChart } from "./chart";
import { fields, noteLines, paragraph, sections, shortName, styled, table } from "./layout";

type Estimates = Pick<Summary, "level" | "mean" | "sd" | "skewness" | "quantiles" | "pointMasses">;

/** Whether the chains converged, and on what evidence. */
export function convergenceLines(
  converged: boolean,
  { rhat, essBulk, essTail, divergences }: Diagnostics,
): string[] {
  const figures = `R-hat ${decimalText(rhat, 3)}, effective draws ${integerText(essBulk)} (tails ${integerText(essTail)}), ${countText(divergences, "divergence")}`;
  const lines = paragraph(`${converged ? "Converged" : "NOT CONVERGED"}: ${figures}`);
  return lines.map((line) => styled(converged ? "green" : ["bold", "red"], line));
}

export function meanCells(mean: Summary["mean"], model: ResolvedModel): [string, string] {
  return mean.fixed ? [String(model.mean), "fixed"] : estimateTexts(mean);
}

export function estimateTable(
  { level, mean, sd, skewness, quantiles, pointMasses }: Estimates,
  model: ResolvedModel,
): string[] {
  const row = (name: string, estimate: Estimate) => [name, ...estimateTexts(estimate)];
  return table(
    "lrl",
    ["", "estimate", `${percentText(level)} interval`],
    [
      ["mean", ...meanCells(mean, model)],
      row("sd", sd),
      row("skewness", skewness),
      ...quantiles.map((point) =>
        row(point.at === 0.5 ? "median" : `${percentText(point.at)} quantile`, point),
      ),
      ...pointMasses.map((pile) => row(`P(exactly ${pile.value})`, pile)),
    ],
  );
}

/** A law with its long numbers cut short. The JSON summary has every digit. */
export function lawText(law: ResolvedModel["base" | "dispersion"], support: string): string {
  if (typeof law === "string")
    return law.replace(/\d+\.\d{7,}/g, (digits) => significantText(Number(digits), 5));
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
  return `${countText(chains, "chain")} of ${countText(draws, "draw")}, after ${integerText(warmup)} of warm-up; seed ${seed}`;
}

export function criteriaText({ loo, waic, lpml }: Pick<Summary, "loo" | "waic" | "lpml">): string {
  return `LOO elpd ${decimalText(loo.elpd, 1)} (se ${decimalText(loo.se, 1)}), WAIC ${decimalText(waic, 1)}, LPML ${decimalText(lpml, 1)}`;
}

function depthTable({ model: { depth }, depthProbability = [] }: Summary): string[] {
  if (typeof depth === "number") return [];
  const depths = depthProbability.map((_, i) => String(depth.min + i));
  return table(
    "l",
    ["depth", ...depths],
    [["probability", ...depthProbability.map((p) => decimalText(p, 2))]],
  );
}

export function sampleText({
  label,
  observations,
  censored,
  skipped,
}: Pick<Summary, "label" | "observations" | "censored" | "skipped">): string {
  const size = [
    countText(observations, "observation"),
    censored > 0 && `${integerText(censored)} of them censored`,
    skipped > 0 && `${integerText(skipped)} more skipped as missing`,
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
        `${countText(merging.cells, "cell")}; the log-likelihood's error has sd ${significantText(merging.error, 2)}`,
      ],
      ["Prediction", criteriaText(summary)],
      [
        "Evidence",
        logEvidence !== undefined &&
          `log ${decimalText(logEvidence, 2)} (se ${decimalText(logEvidenceSe, 2)})`,
      ],
    ]),
    noteLines(summary.notes),
  );
}
