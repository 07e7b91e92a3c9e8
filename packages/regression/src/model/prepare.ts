import {
  type Extensions,
  type ModelFile,
  checkLaws,
  checkReach,
  exactGroup,
  mixtureModel,
  resolveRounding,
  resolveStructure,
  unknownName,
  withDefaults,
} from "@dsba/fit";
import { normalKernel } from "@dsba/kernels";
import { componentCount } from "@dsba/location-scale";
import { InputError, parseLaw } from "@dsba/sba-core";
import { type Dataset, groupAverager } from "../data/dataset";
import { INTERCEPT } from "../data/design";
import type { Specification } from "../data/response";
import { regressionLimits } from "../limits";
import { defaultCoefficientLaws } from "./coefficient-priors";
import { mixturePriors } from "./mixture-priors";
import { fitNormal } from "./normal-fit";
import type { RegressionKeys, RegressionModel } from "./options";
import { orthogonalise } from "./orthogonal";
import { type RegressionKind, type RegressionProblem, groupSides } from "./problem";

type File = ModelFile & RegressionKeys;

/** Residuals below this share of the response's spread are float noise. */
const EXACT_FIT = 1e-11;
/** With more than this share of one-sided groups, or fewer groups than this, the prior shows in the answer. */
const MANY_ONE_SIDED = 0.25;
const FEW_GROUPS = 5;
/** Counts, and errors from this many rows or fewer, say little about shape. Each component costs a pass over the rows. */
const FEW_ROWS = 1000;
const SHALLOW_DEPTH = 3;

function checkKeys(
  { mean = 0, coefficients, residualSd, rounding }: File,
  kind: RegressionKind,
  estimatesSd: boolean,
  data: Dataset,
): void {
  const pooled = kind === "meta-analysis" && data.names[0] === INTERCEPT;
  if (mean !== 0 && !(pooled && typeof mean !== "number")) {
    const advice = pooled
      ? "give a law for the pooled effect, or 0"
      : "leave it out, and give the intercept's law in --coefficients";
    throw new InputError(
      `the model's mean is ${JSON.stringify(mean)}, but errors and effects have mean 0; ${advice}`,
      "mean",
    );
  }
  if (residualSd !== undefined && !(estimatesSd && parseLaw(residualSd).upper > 0)) {
    throw new InputError(
      `the model has the residualSd ${residualSd}, which needs positive values, a normal response and a random intercept; leave it out`,
      "residualSd",
    );
  }
  if (coefficients === undefined && [data.lower, data.upper].some((ends) => !ends.some(Number.isFinite)))
    throw new InputError(
      "every response is censored on the same side, so the data give no location; supply some others, or a law for --coefficients",
    );
  if (rounding === "censored" && kind !== "linear")
    throw new InputError("only a linear model can censor rounded values; leave rounding out", "rounding");
  if (estimatesSd && data.groups.length === data.lower.length)
    throw new InputError(
      "every group has one row, so effects cannot be told from errors; remove the random intercept",
    );
}

/** The rounding step of a normal response. Only a linear model spreads its responses over it. */
function recordedTo({ lower, upper }: Dataset, file: File, kind: RegressionKind) {
  const counts = new Map<number, number>();
  for (const value of lower.filter((from, row) => from === upper[row]).sort())
    counts.set(value, (counts.get(value) ?? 0) + 1);
  const values = Array.from(counts, ([value, count]) => exactGroup(value, count, count));
  if (kind === "linear") return resolveRounding(values, 1, { ...file, rounding: file.rounding ?? "spread" });
  const resolution = file.resolution ?? resolveRounding(values, 1, {}).resolution;
  return { resolution, rounding: "spread" as const, notes: [] };
}

function coefficientLaws(
  { coefficients = {} }: File,
  names: readonly string[],
  defaults: readonly string[],
): string[] {
  if (typeof coefficients === "string") return names.map(() => coefficients);
  const given = new Map(Object.entries(coefficients));
  const unknown = [...given.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError(
      `the model has a law for the ${unknownName("coefficient", unknown, names)}`,
      "coefficients",
    );
  return names.map((name, j) => given.get(name) ?? defaults[j]);
}

function groupNotes(problem: Pick<RegressionProblem, "data" | "family" | "kind">): string[] {
  const { length } = problem.data.groups;
  const oneSided = groupSides(problem).filter(Boolean).length;
  return [
    oneSided > MANY_ONE_SIDED * length &&
      `${oneSided} of the ${length} groups have only ${problem.family === "poisson" ? "zeros" : "failures or only successes"}, so the data do not say how far out ` +
        "their effects lie. The intercept, which is the effects' mean, therefore depends on the prior: try a wider --base.",
    length > 0 &&
      length < FEW_GROUPS &&
      `With ${length} ${problem.kind === "meta-analysis" ? "studies" : "groups"} the effects' spread rests mostly on the prior. Consider giving --base and --dispersion.`,
  ].filter((note) => typeof note === "string");
}

function checkGroupSize(data: Dataset, components: number): void {
  const largest = groupAverager(
    data,
    data.weight.map(() => 1),
  ).total.reduce((most, rows) => Math.max(most, rows));
  if (largest * components <= regressionLimits.groupEntries) return;
  throw new InputError(
    `a group of ${largest} rows with ${components} components is over the limit of ${regressionLimits.groupEntries} entries; use a smaller depth, or merge equal rows with --trials`,
  );
}

/** Resolves every default, from a quick fit with normal errors or effects. */
export function prepareRegression(
  data: Dataset,
  specification: Specification,
  file: File,
  extensions: Extensions,
): RegressionProblem {
  const { family = "normal", se } = specification;
  const knownErrors = se !== undefined;
  const kind = knownErrors ? "meta-analysis" : data.groups.length > 0 ? "random intercept" : "linear";
  const estimatesSd = kind === "random intercept" && family === "normal";
  checkKeys(file, kind, estimatesSd, data);
  const { resolution, rounding, notes } =
    family === "normal"
      ? recordedTo(data, file, kind)
      : { resolution: 1, rounding: "spread" as const, notes: [] };

  const orthogonal = orthogonalise(data);
  const noise = knownErrors
    ? Math.sqrt(data.weight.reduce((sum, weight) => sum + 1 / weight, 0) / data.weight.length)
    : 0;
  const { laws: defaults, spread } = defaultCoefficientLaws(data, family, orthogonal, noise);
  const laws = coefficientLaws(file, data.names, defaults);
  const pooled = file.mean !== undefined && file.mean !== 0;
  if (pooled) laws[0] = defaults[0];
  const fitWith = (texts: readonly string[], leastSd: number) =>
    fitNormal({
      data,
      family,
      knownErrors,
      orthogonal,
      spread,
      leastSd,
      laws: texts.map((law) => parseLaw(law)),
    });
  let guess = fitWith(laws, Math.max(EXACT_FIT * spread, kind === "linear" ? resolution / Math.sqrt(12) : 0));
  if (family === "normal" && !knownErrors && guess.residualSd <= EXACT_FIT * spread) {
    if (estimatesSd || file.base === undefined || file.dispersion === undefined) {
      throw new InputError(
        `the formula fits the response exactly${estimatesSd ? " within every group" : ""}, so there are no errors to model; remove a term, or check the response`,
      );
    }
    guess = fitWith(laws, spread);
  }

  const units = { origin: pooled ? guess.coefficients[0] : 0, scale: family === "normal" ? guess.scale : 1 };
  const shallow = family !== "normal" || (kind === "linear" && data.lower.length <= FEW_ROWS);
  const { depth, ...structure } = resolveStructure(
    shallow ? { ...file, depth: file.depth ?? SHALLOW_DEPTH } : file,
  );
  const named = data.names.map((name, j) => [name, laws[j]]).slice(Number(pooled));
  const model: RegressionModel = {
    kernel: normalKernel.name,
    support: "real",
    ...structure,
    depth: Number(depth),
    ...withDefaults(file, mixturePriors(kind, guess, pooled)),
    coefficients: typeof file.coefficients === "string" ? file.coefficients : Object.fromEntries(named),
    ...(estimatesSd && { residualSd: file.residualSd ?? `exponential(${1 / spread})` }),
    resolution,
    rounding,
    piles: [],
    merge: false,
  };
  const prior = mixtureModel({ model, units }, model.depth, extensions);
  checkLaws(prior, { lower: -Infinity, upper: Infinity });
  checkReach(prior);
  if (family === "binomial") checkGroupSize(data, componentCount(prior));
  return {
    specification,
    kind,
    family,
    data,
    model,
    depthGiven: file.depth !== undefined,
    laws,
    units,
    guess,
    notes: [...data.notes, ...notes, ...groupNotes({ data, family, kind })],
  };
}
