import { checkLengths, checkShape, componentsAt, limits, runShape } from "@dsba/fit";
import * as v from "valibot";
import { FAMILIES } from "./data/response";
import { parseFormula } from "./formula/formula";
import { regressionLimits } from "./limits";
import type { RegressionProblem } from "./model/problem";
import type { RegressionRecord } from "./record";
import { variableName } from "./sampling/variables";

const doubles = v.instance(Float64Array);
const texts = v.array(v.string());
const finite = v.pipe(v.number(), v.finite());

function problemShape() {
  const data = v.object({
    names: v.pipe(texts, v.nonEmpty(), v.maxLength(regressionLimits.coefficients)),
    design: v.array(doubles),
    ...v.entriesFromList(["offset", "lower", "upper", "weight"], doubles),
    levels: v.array(v.nullable(texts)),
    group: v.instance(Int32Array),
    groups: texts,
    skipped: finite,
    fingerprint: v.string(),
  });
  return v.object({
    specification: v.object({ formula: v.string() }),
    kind: v.picklist(["linear", "random intercept", "meta-analysis"]),
    family: v.picklist(FAMILIES),
    data: v.pipe(
      data,
      v.check(({ group, groups }) => group.every((g) => g >= 0 && g < groups.length)),
    ),
    model: v.object({
      depth: v.pipe(finite, v.integer(), v.minValue(1), v.maxValue(limits.depth)),
      resolution: finite,
    }),
    laws: texts,
    units: v.object({ origin: finite, scale: v.pipe(finite, v.gtValue(0)) }),
    guess: v.object({
      ...v.entriesFromList(["coefficients", "factor", "residuals", "variances", "weights"], doubles),
      ...v.entriesFromList(["residualSd", "scale"], finite),
    }),
    expansion: v.optional(v.object({ centre: doubles, step: v.pipe(finite, v.gtValue(0)) })),
    notes: texts,
  });
}

/** Checks a stored problem's fields and the lengths of its arrays. */
export function checkProblem(content: unknown): RegressionProblem {
  const { data, laws, guess, kind, specification } = checkShape(problemShape(), content);
  const [rows, columns, groups] = [data.lower.length, data.names.length, data.groups.length];
  checkLengths([
    ...[data.offset, data.upper, data.weight, guess.weights, ...data.design].map(
      ({ length }) => ["column", length, rows] as const,
    ),
    ...[data.design, laws, guess.coefficients].map(
      ({ length }) => ["coefficients", length, columns] as const,
    ),
    ["guess.factor", guess.factor.length, columns ** 2],
    ["guess.residuals", guess.residuals.length, groups || rows],
    ["guess.variances", guess.variances.length, groups],
    ["data.group", data.group.length, kind === "linear" ? 0 : rows],
    ["data.levels", data.levels.length, parseFormula(specification.formula).variables.length],
  ]);
  return content as RegressionProblem;
}

/** The same for a finished regression. Fields that it does not know are kept. */
export function checkRegressionRecord(content: unknown): RegressionRecord {
  const drawn = v.object(
    v.entriesFromList(["atom", "weight", "dispersion", "pileWeight", "mean", "depth", "deviates"], doubles),
  );
  const { problem, columns, run } = checkShape(
    v.object({ problem: v.unknown(), columns: drawn, run: runShape() }),
    content,
  );
  const { data, family, model } = checkProblem(problem);
  const length = run.chains * run.draws;
  const components = componentsAt(model, model.depth);
  const monitored = new Map(run.monitored.map(({ name, values }) => [name, values.length]));
  const needed = [
    ...monitored.keys(),
    ...data.names.map(variableName),
    ...(model.residualSd === undefined ? [] : ["residualSd"]),
  ];
  checkLengths([
    ...[columns.atom, columns.weight, columns.dispersion].map(
      (array) => ["mixture", array.length, length * components] as const,
    ),
    ...[columns.mean, columns.depth].map((array) => ["mixture", array.length, length] as const),
    ["deviates", columns.deviates.length, family === "normal" ? 0 : length * data.groups.length],
    ...needed.map((name) => ["run.monitored", monitored.get(name) ?? 0, length] as const),
  ]);
  return content as RegressionRecord;
}
