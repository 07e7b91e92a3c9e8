/** The largest regressions that are accepted, besides the limits of any fit. */
export const regressionLimits = {
  coefficients: 500,
  rows: 2_000_000,
  /** Rows times coefficients. */
  designEntries: 50_000_000,
  /** The rows of the largest group times the mixture's components, for a binomial response. */
  groupEntries: 100_000_000,
  formulaTokens: 4000,
  formulaNesting: 50,
} as const;
