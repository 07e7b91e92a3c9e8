import { countText, type Estimate, type MixtureDistribution, type Summary } from "@dsba/fit";
import type { RegressionSummary } from "@dsba/regression";
import type { Content } from "../markup";
import { decimalText, estimateTexts, numberText, percentText } from "../wording";
import { paragraph, table } from "./page";

export function sampleSentence({
  observations,
  censored,
  skipped,
  effectiveSize,
}: Pick<Summary, "observations" | "censored" | "skipped" | "effectiveSize">): string {
  return [
    countText(observations, "observation"),
    ...(censored > 0 ? [`${decimalText(censored, 0)} of them censored`] : []),
    ...(Math.abs(effectiveSize - observations) > 0.5
      ? [`weighted to an effective size of ${decimalText(effectiveSize, 0)}`]
      : []),
    ...(skipped > 0 ? [`${countText(skipped, "row")} skipped as missing`] : []),
  ].join(", ");
}

type Estimates = Pick<Summary, "level" | "mean" | "sd" | "skewness" | "quantiles" | "pointMasses">;

/** What a summary says of a fit, for a distribution that has none. */
export function estimatesOf(distribution: MixtureDistribution, level: number): Estimates {
  const options = { level, maxDraws: 1000 };
  return {
    level,
    mean: { ...distribution.mean({ level }), fixed: distribution.mixtures.fixedMean !== undefined },
    sd: distribution.sd(options),
    skewness: distribution.skewness(options),
    quantiles: distribution.quantile([0.1, 0.5, 0.9], options),
    pointMasses: distribution.pointMasses(options),
  };
}

export function meanTexts(mean: Summary["mean"]): [string, string] {
  return mean.fixed ? [numberText(mean.estimate, 15), "fixed"] : estimateTexts(mean);
}

export function estimatesTable(
  { level, mean, sd, skewness, quantiles, pointMasses }: Estimates,
  more: readonly [string, Estimate][] = [],
): Content {
  const others: [string, Estimate][] = [
    ["Standard deviation", sd],
    ["Skewness", skewness],
    ...quantiles.map((point): [string, Estimate] => [
      point.at === 0.5 ? "Median" : `${percentText(point.at)} quantile`,
      point,
    ]),
    ...pointMasses.map((mass): [string, Estimate] => [
      `Probability of exactly ${numberText(mass.value, 15)}`,
      mass,
    ]),
  ];
  return table(
    ["Quantity", "Estimate", `${percentText(level)} interval`],
    [
      ["Mean", ...meanTexts(mean)],
      ...[...others, ...more].map(([name, estimate]) => [name, ...estimateTexts(estimate)]),
    ],
  );
}

export function coefficientsTable({ level, coefficients }: RegressionSummary): Content {
  const rows = coefficients.map((coefficient) => {
    const { name, sd, rhat, essBulk } = coefficient;
    return [
      name,
      ...estimateTexts(coefficient),
      numberText(sd, 2),
      decimalText(rhat, 3),
      decimalText(essBulk, 0),
    ];
  });
  return table(
    ["Coefficient", "Estimate", `${percentText(level)} interval`, "SD", "R-hat", "Bulk ESS"],
    rows,
  );
}

/** The moments of a regression's errors or effects, and what its kind adds to them. */
export function regressionEstimatesTable({ residualSd, newStudy, ...summary }: RegressionSummary): Content {
  const more: [string, Estimate][] = [];
  if (residualSd) more.push(["Standard deviation within groups", residualSd]);
  if (newStudy) more.push(["The true effect in a new study", newStudy]);
  return estimatesTable({ ...summary, quantiles: [], pointMasses: [] }, more);
}

export function criteriaTable({
  loo,
  waic,
  lpml,
  logEvidence,
  logEvidenceSe = NaN,
}: Pick<Summary, "loo" | "waic" | "lpml" | "logEvidence" | "logEvidenceSe">): Content {
  return [
    table(
      ["Criterion", "Value", "Standard error"],
      [
        ["Leave-one-out log predictive density (elpd)", decimalText(loo.elpd, 1), decimalText(loo.se, 1)],
        ["Log pseudo-marginal likelihood (LPML)", decimalText(lpml, 1), ""],
        ...(logEvidence === undefined
          ? []
          : [["Log evidence", decimalText(logEvidence, 2), decimalText(logEvidenceSe, 2)]]),
        ["WAIC", decimalText(waic, 1), ""],
      ],
    ),
    paragraph(
      "These compare models of the same data, and mean nothing alone. Smaller is better for WAIC, and larger for the others.",
    ),
  ];
}
