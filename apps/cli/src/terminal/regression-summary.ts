import {
  countText,
  decimalText,
  estimateTexts,
  integerText,
  percentText,
  significantText,
  type Estimate,
  type MixtureDistribution,
} from "@dsba/fit";
import type { RegressionSummary } from "@dsba/regression";
import { densityChart } from "./chart";
import { fields, noteLines, paragraph, sections, shortName, styled, table } from "./layout";
import { convergenceLines, criteriaText, lawText, modelFields, sampleText, samplingText } from "./summary";

const MIXED = { linear: "errors", "random intercept": "random intercepts", "meta-analysis": "true effects" };
const LINKS = { normal: "", binomial: ", on the logit scale", poisson: ", on the log scale" };

function coefficientTable({ coefficients, level }: RegressionSummary): string[] {
  const rows = coefficients.map((coefficient) => {
    const { name, sd, rhat, essBulk } = coefficient;
    const [estimate, interval] = estimateTexts(coefficient);
    return [
      shortName(name),
      estimate,
      significantText(sd, 2),
      interval,
      decimalText(rhat, 2),
      integerText(essBulk),
    ];
  });
  return table("lrrlrr", ["", "estimate", "sd", `${percentText(level)} interval`, "R-hat", "ESS"], rows);
}

function shapeTable({ kind, level, sd, skewness, residualSd, newStudy }: RegressionSummary): string[] {
  const rows: [string, Estimate | undefined][] = [
    [`sd of the ${MIXED[kind]}`, sd],
    ["their skewness", skewness],
    ["sd within groups", residualSd],
    ["a new study's true effect", newStudy],
  ];
  return table(
    "lrl",
    ["", "estimate", `${percentText(level)} interval`],
    rows.flatMap(([name, estimate]) => (estimate ? [[name, ...estimateTexts(estimate)]] : [])),
  );
}

function priorText({ model: { coefficients } }: RegressionSummary): string {
  if (typeof coefficients === "string") return lawText(coefficients, "real");
  return Object.entries(coefficients)
    .map(([name, law]) => `${shortName(name)} ~ ${lawText(law, "real")}`)
    .join("; ");
}

/** A regression's summary, for a reader. */
export function regressionLines(summary: RegressionSummary, distribution: MixtureDistribution): string[] {
  const { kind, family, groups, model } = summary;
  const grouping =
    groups === undefined || groups === summary.observations ? "" : `; ${countText(groups, "group")}`;
  const pooled = kind === "meta-analysis" ? "; the intercept is the pooled effect" : "";
  return sections(
    [
      ...paragraph(summary.formula).map((line) => styled("bold", line)),
      ...paragraph(
        `${kind === "meta-analysis" ? "Meta-analysis" : `${family} response`}${LINKS[family]}: ${sampleText(summary)}${grouping}${pooled}`,
      ),
      ...convergenceLines(summary.converged, summary.diagnostics),
    ],
    coefficientTable(summary),
    densityChart(distribution, summary.level, `density of the ${MIXED[kind]}`),
    shapeTable(summary),
    fields([
      ...modelFields(model),
      ["Coefficients", priorText(summary)],
      ["Residual sd", model.residualSd && lawText(model.residualSd, "real")],
      ["Sampling", samplingText(summary)],
      ["Prediction", criteriaText(summary)],
    ]),
    noteLines(summary.notes),
  );
}
