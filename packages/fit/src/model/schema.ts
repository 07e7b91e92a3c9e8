import { InputError, parseLaw } from "@dsba/sba-core";
import * as v from "valibot";
import { limits, memoryOfDraws } from "./limits";
import type { RandomDepth, ResolvedModel } from "./resolved-model";
import { unknownName } from "./suggestion";
import { parseSupport } from "./support";

/** A model as a file holds it: plain JSON, with every key optional. */
export interface ModelFile extends Partial<Omit<ResolvedModel, "depth">> {
  readonly depth?: number | (Omit<RandomDepth, "weights"> & Partial<RandomDepth>);
}

/** Messages are completed by the key's path, which goes in front. */
const expected = (what: string) => (issue: v.BaseIssue<unknown>) =>
  `is ${issue.received.slice(0, 60).replaceAll(/\s/g, " ")}; give ${what}`;

function has(input: unknown, ...keys: string[]): boolean {
  return typeof input === "object" && input !== null && keys.some((key) => key in input);
}

function numberThat(accepts: (value: number) => boolean, what: string) {
  const check = (value: number) => Number.isFinite(value) && accepts(value);
  return v.pipe(v.number(expected(what)), v.check(check, expected(what)));
}

/** Text that `parse` accepts. */
function textOf(parse: (text: string) => unknown, what: string) {
  return v.pipe(
    v.string(expected(what)),
    v.rawCheck<string>(({ dataset, addIssue }) => {
      try {
        if (dataset.typed) parse(dataset.value);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        addIssue({ message: `is not valid: ${error.message}` });
      }
    }),
  );
}

function oneOf<const Options extends readonly string[]>(options: Options) {
  return v.picklist(options, (issue) => `has the ${unknownName("value", String(issue.input), options)}`);
}

function objectOf<const Entries extends v.ObjectEntries>(entries: Entries, what: string) {
  return v.strictObject(entries, (issue) => {
    if (issue.expected === "never")
      return `has the ${unknownName("key", String(issue.input), Object.keys(entries))}`;
    return issue.expected === "Object" ? expected(what)(issue) : `is missing; give ${what}`;
  });
}

const noModule = v.never(
  "names a module, but a model file never loads code; pass it in the library's options",
);
const anyNumber = numberThat(() => true, "a finite number");
const positive = numberThat((value) => value > 0, "a number above 0");
const notNegative = numberThat((value) => value >= 0, "a number, 0 or more");
const wholeNumber = numberThat((value) => Number.isInteger(value) && value >= 1, "a whole number, 1 or more");
const name = v.pipe(v.string(expected("a name")), v.nonEmpty(expected("a name")));

const lawText = textOf(parseLaw, 'a law such as "normal(0, 1)"');
const extension = objectOf({ extension: name }, '{ "extension": NAME }');

/** A law as text, or the name of a contributed one. */
export const lawSchema = v.lazy((input) =>
  has(input, "module") ? noModule : has(input, "extension") ? extension : lawText,
);

/** A law, or the object that stands in its place. */
function lawOr<Schema extends v.GenericSchema>(object: Schema) {
  return v.lazy((input) =>
    typeof input !== "object" || has(input, "module", "extension") ? lawSchema : object,
  );
}

const locationLaw = lawOr(objectOf({ link: lawSchema }, 'a law such as "normal(0, 1)", or { "link": LAW }'));

const depth = v.pipe(
  wholeNumber,
  v.maxValue(
    limits.depth,
    ({ input }) =>
      `is ${input}, over the limit of ${limits.depth}: 4,000 draws would need ${memoryOfDraws(2 ** input)}; ` +
      "use a smaller depth",
  ),
);

const randomDepth = v.pipe(
  objectOf(
    { min: depth, max: depth, weights: v.optional(v.array(positive, expected("a list of numbers"))) },
    'a number, or { "min": 1, "max": 6 }',
  ),
  v.check(({ min, max }) => min <= max, "has its min above its max; swap them"),
  v.check(
    ({ min, max, weights }) => !weights || weights.length === max - min + 1,
    "has the wrong number of weights; give one for each depth from min to max",
  ),
);

/** The keys of a model file, as valibot schemas. A model with more keys spreads these among its own. */
export const modelEntries = {
  kernel: v.optional(v.lazy((input) => (has(input, "module") ? noModule : name))),
  support: v.optional(textOf(parseSupport, '"real", "positive", "unit" or "A:B"')),
  variant: v.optional(oneOf(["location", "parsimonious", "general"])),
  dispersionAtoms: v.optional(
    v.pipe(wholeNumber, v.maxValue(limits.dispersionAtoms, expected(`at most ${limits.dispersionAtoms}`))),
  ),
  concentration: v.optional(positive),
  depth: v.optional(v.lazy((input) => (typeof input === "object" ? randomDepth : depth))),
  mean: v.optional(v.lazy((input) => (typeof input === "number" ? anyNumber : locationLaw))),
  base: v.optional(locationLaw),
  dispersion: v.optional(
    lawOr(
      objectOf(
        { precisionShape: positive, rate: lawSchema },
        'a law such as "gamma(2, 1)", or { "precisionShape": 2, "rate": LAW }',
      ),
    ),
  ),
  resolution: v.optional(notNegative),
  rounding: v.optional(oneOf(["spread", "censored"])),
  piles: v.optional(
    v.pipe(
      v.array(anyNumber, expected("a list of values")),
      v.maxLength(limits.piles, ({ received }) => `lists ${received} values; give at most ${limits.piles}`),
    ),
  ),
  merge: v.optional(v.boolean(expected("true or false"))),
};

/** Checks `input` against an object of `entries`. The first fault is thrown as a one-line `InputError`. */
export function parseEntries<const Entries extends v.ObjectEntries>(
  entries: Entries,
  input: unknown,
): v.InferOutput<v.StrictObjectSchema<Entries, undefined>> {
  const example = 'an object such as { "mean": 0 }';
  if (Array.isArray(input)) throw new InputError(`the model is a list; give ${example}`);
  const result = v.safeParse(objectOf(entries, example), input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const keys = issue.path?.map((item) => String(item.key)) ?? [];
  if (issue.type === "strict_object" && issue.expected === "never") keys.pop();
  throw new InputError(`the model${keys.length > 0 ? `'s ${keys.join(".")}` : ""} ${issue.message}`, keys[0]);
}

/** Checks the parsed JSON of a density's model file. It imports nothing, whatever the file says. */
export function parseModel(input: unknown): ModelFile {
  if (has(input, "coefficients")) {
    throw new InputError(
      "the model has coefficients, which only a regression takes; remove them, or use regress",
    );
  }
  return parseEntries(modelEntries, input);
}
