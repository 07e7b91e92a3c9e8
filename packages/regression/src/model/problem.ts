import type { Units } from "@dsba/location-scale";
import type { Dataset } from "../data/dataset";
import type { Family, Specification } from "../data/response";
import type { NormalFit } from "./normal-fit";
import type { RegressionModel } from "./options";

/** Where the mixture lies: in each row's error, in each group's intercept, or in each study's true effect. */
export type RegressionKind = "linear" | "random intercept" | "meta-analysis";

/** Where the residuals' likelihood is expanded, and the spacing of its nodes in the mixture's units. */
export interface ExpansionPoint {
  /** The coefficients, less the quick fit's. */
  readonly centre: Float64Array;
  readonly step: number;
}

/** What is settled before sampling starts. It is plain data, so it reaches workers and files. */
export interface RegressionProblem {
  readonly specification: Specification;
  readonly kind: RegressionKind;
  readonly family: Family;
  readonly data: Dataset;
  readonly model: RegressionModel;
  /** False if the depth is the default, which the sampler may raise. */
  readonly depthGiven: boolean;
  /** Each coefficient's law. */
  readonly laws: readonly string[];
  /** The mixture's units. The origin is 0 unless the mixture's mean is the intercept. */
  readonly units: Units;
  readonly guess: NormalFit;
  /** Set during the warm-up of a large linear model. */
  readonly expansion?: ExpansionPoint;
  /** Choices made for the user, in plain words. */
  readonly notes: readonly string[];
}

/** Whether the intercept is the mixture's own mean, as in a meta-analysis with a law for `mean`. */
export const meanIsIntercept = ({ model }: Pick<RegressionProblem, "model">): boolean =>
  typeof model.mean !== "number";

/** The interval that holds each response: its own, or its rounding interval if the model censors to that. */
export function responseIntervals({ data: { lower, upper }, model }: RegressionProblem) {
  const half = model.rounding === "censored" ? model.resolution / 2 : 0;
  return {
    lower: lower.map((value, row) => (value === upper[row] ? value - half : value)),
    upper: upper.map((value, row) => (value === lower[row] ? value + half : value)),
  };
}

/** For each group, the side on which its counts leave its effect open: −1 if all are 0, 1 if all succeed, or 0. */
export function groupSides({ data, family }: Pick<RegressionProblem, "data" | "family">): number[] {
  const [anyEvent, anyFailure] = [family === "normal", family !== "binomial"].map((start) =>
    data.groups.map(() => start),
  );
  data.group.forEach((g, row) => {
    anyEvent[g] ||= data.lower[row] > 0;
    anyFailure[g] ||= data.lower[row] < data.weight[row];
  });
  return anyEvent.map((event, g) => Number(event) - Number(anyFailure[g]));
}
