import type { Diagnostics, Estimate, Summary } from "@dsba/fit";
import type { Family } from "../data/response";
import type { RegressionModel } from "../model/options";
import type { RegressionKind } from "../model/problem";

/** A posterior mean and sd, with an equal-tailed interval. */
export interface Moments extends Estimate {
  readonly sd: number;
}

export interface Coefficient extends Moments, Omit<Diagnostics["quantities"][number], "name"> {
  /** As R names it. */
  readonly name: string;
}

/** One group's random intercept, or one study's true effect. */
export interface GroupEffect extends Moments {
  /** Its label. A study with no label is named by its row. */
  readonly group: string;
  readonly rows: number;
}

type Shared =
  | "converged"
  | "observations"
  | "skipped"
  | "censored"
  | "seed"
  | "chains"
  | "warmup"
  | "draws"
  | "level"
  | "diagnostics"
  | "loo"
  | "waic"
  | "lpml"
  | "notes";

/** A regression in brief, as plain data. `mean`, `sd` and `skewness` are those of the errors or effects. */
export interface RegressionSummary extends Pick<Summary, Shared | "mean" | "sd" | "skewness"> {
  readonly formula: string;
  readonly family: Family;
  readonly kind: RegressionKind;
  /** How many groups or studies there are, unless the model is linear. */
  readonly groups?: number;
  /** Every default resolved; valid as a model file. */
  readonly model: RegressionModel;
  readonly coefficients: readonly Coefficient[];
  /** The sd within groups, for a normal response with a random intercept. */
  readonly residualSd?: Moments;
  /** The true effect of a new study, in a meta-analysis without moderators. */
  readonly newStudy?: Estimate;
}
