import {
  type LoadedExtensions,
  type ModelFile,
  type ModelOptions,
  type ResolvedModel,
  lawSchema,
  modelEntries,
  parseEntries,
  splitOptions,
} from "@dsba/fit";
import { InputError, type Law } from "@dsba/sba-core";
import * as v from "valibot";

/** The keys that a regression's model file adds to a density's. */
export interface RegressionKeys<Given = string> {
  /** One law for every coefficient, the intercept too, on the raw scale; or laws for some of them, by name. */
  readonly coefficients?: Given | Readonly<Record<string, Given>>;
  /** With a normal response and a random intercept: a law on the sd within groups. */
  readonly residualSd?: Given;
}

export interface RegressionModelOptions extends ModelOptions, RegressionKeys<string | Law> {}

/** A regression's model with every default resolved. It is valid as a model file. */
export interface RegressionModel extends ResolvedModel, RegressionKeys {
  readonly depth: number;
  readonly coefficients: NonNullable<RegressionKeys["coefficients"]>;
}

const isLaw = (value: unknown) => typeof value === "object" && value !== null && "logDensity" in value;

/** A law object as its text, alone or among the values of a record. */
function asText(option: unknown): unknown {
  if (isLaw(option)) return String(option);
  if (typeof option !== "object" || option === null || Array.isArray(option)) return option;
  return Object.fromEntries(
    Object.entries(option).map(([name, law]) => [name, isLaw(law) ? String(law) : law]),
  );
}

/** Refuses what only a density can have. */
function checkSupported({ kernel = "normal", support = "real", depth, piles = [] }: ModelFile): void {
  const found = [
    kernel !== "normal" && ["kernel", `the ${kernel} kernel`, "errors and effects use the normal kernel"],
    !["real", "-inf:inf"].includes(support) && [
      "support",
      `the support ${support}`,
      "errors and effects lie on the real line",
    ],
    typeof depth === "object" && ["depth", "a random depth", "a regression's depth is one number"],
    piles.length > 0 && ["piles", "piles", "errors and effects have no point masses"],
  ].find((fault) => fault !== false);
  if (found) throw new InputError(`the model has ${found[1]}, but ${found[2]}; leave it out`, found[0]);
}

function ownEntries() {
  const named = v.pipe(lawSchema, v.string('is a contributed law; give a named one, such as "normal(0, 1)"'));
  return {
    coefficients: v.optional(
      v.lazy((input) => (typeof input === "object" && input ? v.record(v.string(), named) : named)),
    ),
    residualSd: v.optional(named),
  };
}

/** Checks the parsed JSON of a regression's model file. It imports nothing, whatever the file says. */
export function parseRegressionModel(input: unknown): ModelFile & RegressionKeys {
  const file = parseEntries({ ...modelEntries, ...ownEntries() }, input);
  checkSupported(file);
  return file;
}

/** Parts the library's options into a checked model file, and the loaded code that it names. */
export async function splitModel({ coefficients, residualSd, ...mixture }: RegressionModelOptions): Promise<{
  file: ModelFile & RegressionKeys;
  extensions: LoadedExtensions;
}> {
  // Any other key is left to this package's own schema, which knows every name to suggest.
  const isShared = ([key]: [string, unknown]) => key in modelEntries;
  const entries = Object.entries(mixture);
  const { file, extensions } = await splitOptions(Object.fromEntries(entries.filter(isShared)));
  const others = Object.fromEntries(entries.filter((entry) => !isShared(entry)));
  return {
    file: parseRegressionModel({
      ...file,
      ...others,
      coefficients: asText(coefficients),
      residualSd: asText(residualSd),
    }),
    extensions,
  };
}
