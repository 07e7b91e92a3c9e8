import { unknownName } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import { arithmetic, labelOf, namesIn } from "../formula/expression";
import type { Formula } from "../formula/formula";
import { type Expression, formulaError } from "../formula/syntax";
import { levelLabel, sortedLevels } from "./design";
import { type Frame, quoted } from "./frame";

export const FAMILIES = ["normal", "binomial", "poisson"] as const;
export type Family = (typeof FAMILIES)[number];

/** What to fit: a formula, a family, and the names of the columns that qualify the response. */
export interface Specification {
  readonly formula: string;
  /** `normal` by default. The others need a random intercept. */
  readonly family?: Family;
  /** Each response's known standard error, which makes the fit a meta-analysis. */
  readonly se?: string;
  /** 1 where the response was observed, and 0 where it is right-censored. */
  readonly event?: string;
  /**
   * The ends of the interval that holds each response; missing is an open end, and equal ends are exact. They stand
   * in for the variable on the formula's left, so `log(time) ~ x` takes their logarithms.
   */
  readonly lower?: string;
  readonly upper?: string;
  /** The trials of a binomial response, which then counts successes. `cbind(successes, failures)` does the same. */
  readonly trials?: string;
}

export interface Response {
  /** The response lies between these, which are equal unless it is censored. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** A binomial row's trials, a study's 1/se², or 1. */
  readonly weight: Float64Array;
  readonly notes: readonly string[];
}

/** Refuses options that do not belong together. */
export function checkSpecification(specification: Specification, { response, grouping }: Formula): void {
  const { family = "normal", se, event, lower, upper, trials } = specification;
  const refuse = (message: string) => {
    throw new InputError(message);
  };
  if (!FAMILIES.includes(family)) refuse(unknownName("family", String(family), FAMILIES));
  if ((lower === undefined) !== (upper === undefined))
    refuse("only one of --lower and --upper is given; give both");
  if (event !== undefined && lower !== undefined)
    refuse("--event and --lower are both given; use one kind of censoring");
  if (!response && lower === undefined) throw formulaError('has no response; put one before the "~"');
  const censored = (event ?? lower) !== undefined;
  if (family !== "normal" && (censored || se !== undefined))
    refuse(`a ${family} response cannot have ${censored ? "censoring" : "--se"}; use the normal family`);
  if (censored && (se !== undefined || grouping.length > 0))
    refuse(
      `a censored response cannot have ${se === undefined ? "a random intercept" : "--se"}; leave one of them out`,
    );
  if (family !== "binomial" && (trials !== undefined || countsOf(response)))
    refuse(`the response has trials, but the family is ${family}; pass --family binomial`);
  if (trials !== undefined && countsOf(response))
    refuse("the trials are given by cbind() and by --trials; use one");
}

/** The successes and the failures of a `cbind` response. */
export function countsOf(response: Expression | undefined): readonly Expression[] | undefined {
  return response?.type === "call" && response.name === "cbind" && response.arguments.length === 2
    ? response.arguments
    : undefined;
}

const column = (name: string): Expression => ({ type: "name", name });

function checked(
  frame: Frame,
  expression: Expression,
  accepts: (value: number, row: number) => boolean,
  wanted: string,
) {
  const values = frame.evaluate(expression);
  const row = values.findIndex((value, at) => !accepts(value, at));
  if (row >= 0) throw frame.error(row, `${labelOf(expression)} is ${values[row]}; ${wanted}`);
  return values;
}

const isCount = (value: number) => Number.isSafeInteger(value) && value >= 0;
const exact = (
  values: Float64Array,
  weight: Float64Array = values.map(() => 1),
  notes: string[] = [],
): Response => ({
  lower: values,
  upper: values,
  weight,
  notes,
});

function binomialResponse(response: Expression, trials: string | undefined, frame: Frame): Response {
  const counts = (expression: Expression) =>
    checked(frame, expression, isCount, "a binomial count is a whole number, 0 or more");
  const [successes, failures] = countsOf(response)?.map(counts) ?? [];
  if (successes)
    return exact(
      successes,
      successes.map((count, row) => count + failures[row]),
    );
  if (trials !== undefined) {
    const most = counts(column(trials));
    const wanted = `a binomial response is a whole number from 0 to its ${trials}`;
    return exact(
      checked(frame, response, (value, row) => isCount(value) && value <= most[row], wanted),
      most,
    );
  }
  if (
    response.type === "name" &&
    frame.values(response.name).every((value) => typeof value === "string") &&
    frame.isCategorical(response.name)
  ) {
    const values = frame.values(response.name);
    const levels = sortedLevels(values);
    if (levels.length !== 2)
      throw new InputError(
        `the binomial response ${response.name} has ${levels.length} levels; give it two, or 0 and 1`,
      );
    const outcomes = Float64Array.from(values, (value) => Number(levelLabel(value) === levels[1]));
    return exact(outcomes, undefined, [`A success is ${response.name} = ${quoted(levels[1])}.`]);
  }
  const wanted =
    "a binomial response is 0 or 1, unless --trials or cbind(successes, failures) gives its trials";
  return exact(checked(frame, response, (value) => value === 0 || value === 1, wanted));
}

function intervalResponse(
  response: Expression | undefined,
  names: readonly string[],
  frame: Frame,
): Response {
  if (response && new Set(namesIn(response)).size !== 1)
    throw formulaError(
      `has the response ${labelOf(response)}; with --lower and --upper give a function of one name`,
    );
  const [lower, upper] = names.map((name, side) => {
    const ends = frame.numbers(name);
    const valueAt = arithmetic(response ?? column(name), () => ends);
    return ends.map((end, row) => {
      if (Math.abs(end) === Infinity) return end;
      return Number.isNaN(end) ? (side === 0 ? -Infinity : Infinity) : valueAt(row);
    });
  });
  const row = lower.findIndex((from, at) => !(from <= upper[at] && from < Infinity && upper[at] > -Infinity));
  if (row >= 0)
    throw frame.error(
      row,
      `the response lies from ${lower[row]} to ${upper[row]}; give two numbers, the smaller first`,
    );
  return { ...exact(lower), upper };
}

/** Reads the response from complete rows, and refuses a value outside its family. */
export function readResponse(specification: Specification, { response }: Formula, frame: Frame): Response {
  const { family, se, event, lower = "", upper, trials } = specification;
  if (upper !== undefined || !response) return intervalResponse(response, [lower, upper ?? ""], frame);
  if (family === "binomial") return binomialResponse(response, trials, frame);
  if (family === "poisson")
    return exact(checked(frame, response, isCount, "a Poisson response is a whole number, 0 or more"));
  const values = frame.evaluate(response);
  if (se !== undefined) {
    const errors = checked(
      frame,
      column(se),
      (value) => value > 0 && value ** -2 < Infinity,
      "give a standard error above 0",
    );
    return exact(
      values,
      errors.map((error) => error ** -2),
    );
  }
  if (event === undefined) return exact(values);
  const wanted = "give 1 for an observed response and 0 for a censored one";
  const observed = checked(frame, column(event), (value) => value === 0 || value === 1, wanted);
  return { ...exact(values), upper: values.map((value, row) => (observed[row] ? value : Infinity)) };
}
