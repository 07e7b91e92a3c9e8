import * as v from "valibot";
import { limits } from "../model/limits";
import type { FitRecord } from "../record";
import { damaged } from "./damaged";

const number = v.union([v.number(), v.nan()]);
const finite = v.pipe(v.number(), v.finite());
const whole = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const doubles = v.instance(Float64Array);
const texts = v.array(v.string());
const all = <const Key extends string, Schema>(schema: Schema, ...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, schema])) as Record<Key, Schema>;

/** Parallel arrays of doubles. */
const columns = <const Key extends string>(...keys: Key[]) =>
  v.pipe(
    v.object(all(doubles, ...keys)),
    v.check((table) => new Set(Object.values<Float64Array>(table).map(({ length }) => length)).size === 1),
  );

/** The schema of a stored `Run`. */
export function runShape() {
  return v.object({
    ...all(whole(0), "seed", "warmup"),
    ...all(whole(1), "chains", "draws"),
    ...all(number, "transitions", "divergences", "gradients"),
    converged: v.boolean(),
    monitored: v.array(
      v.object({ name: v.string(), values: doubles, ...all(number, "rhat", "essBulk", "essTail", "mcse") }),
    ),
    notes: texts,
  });
}

// Built on first use, since a program that only fits never needs it.
function recordSchema() {
  const law = v.union([v.string(), v.object({ extension: v.string() })]);
  const locationLaw = v.union([law, v.object({ link: law })]);
  const depth = whole(0, limits.depth);
  const randomDepth = v.pipe(
    v.object({ min: depth, max: depth, weights: v.array(v.pipe(finite, v.minValue(0))) }),
    v.check(({ min, max, weights }) => max >= min && weights.length === max - min + 1),
  );
  return v.object({
    model: v.object({
      ...all(v.string(), "kernel", "support"),
      variant: v.picklist(["location", "parsimonious", "general"]),
      dispersionAtoms: v.optional(whole(1, limits.dispersionAtoms)),
      concentration: v.optional(finite),
      depth: v.union([depth, randomDepth]),
      mean: v.union([finite, locationLaw]),
      base: locationLaw,
      dispersion: v.union([law, v.object({ precisionShape: finite, rate: law })]),
      resolution: v.pipe(finite, v.minValue(0)),
      rounding: v.picklist(["spread", "censored"]),
      piles: v.pipe(v.array(finite), v.maxLength(limits.piles)),
      merge: v.boolean(),
    }),
    units: v.object({ origin: finite, scale: v.pipe(finite, v.notValue(0)) }),
    data: v.object({
      cells: columns("count", "position", "t1", "t2"),
      censored: columns("count", "lower", "upper"),
      piles: columns("count", "position"),
    }),
    description: v.object({
      ...all(
        number,
        "observations",
        "skipped",
        "censored",
        "effectiveSize",
        "mean",
        "sd",
        "min",
        "max",
        "resolution",
      ),
      weighted: v.boolean(),
      deciles: v.array(number),
      fingerprint: v.string(),
      label: v.optional(v.string()),
    }),
    notes: texts,
    draws: v.object({
      length: whole(1),
      components: whole(1, limits.components),
      ...all(doubles, "atom", "weight", "dispersion", "pileWeight", "mean"),
      depth: v.instance(Uint8Array),
    }),
    run: runShape(),
    merging: v.object(all(number, "cells", "error")),
    evidence: v.optional(
      v.object({
        ...all(number, "logEvidence", "se"),
        ...all(v.array(number), "depthProbability", "depthProbabilitySe"),
      }),
    ),
  });
}

/** Stored content that fits `schema`. Its first fault is reported as damage to the file. */
export function checkShape<Schema extends v.GenericSchema>(
  schema: Schema,
  content: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, content, { abortEarly: true });
  if (result.success) return result.output;
  throw damaged(`its ${v.getDotPath(result.issues[0]) ?? "content"} is missing or not valid`);
}

export function checkLengths(
  lengths: readonly (readonly [name: string, found: number, expected: number])[],
): void {
  for (const [name, found, expected] of lengths) {
    if (found !== expected) throw damaged(`its ${name} has ${found} entries where ${expected} belong`);
  }
}

/** Checks a record's fields and the lengths of its arrays. Fields that it does not know are kept. */
export function checkRecord(content: unknown): FitRecord {
  const { draws, run, model, data } = checkShape(recordSchema(), content);
  const { length } = draws;
  const lengths: [name: string, found: number, expected: number][] = [
    ["run", run.chains * run.draws, length],
    ["draws.atom", draws.atom.length, length * draws.components],
    ["draws.weight", draws.weight.length, length * draws.components],
    ["draws.dispersion", draws.dispersion.length, length * draws.components],
    ["draws.pileWeight", draws.pileWeight.length, length * model.piles.length],
    ["draws.mean", draws.mean.length, length],
    ["draws.depth", draws.depth.length, length],
    ["data.piles", data.piles.count.length, model.piles.length],
  ];
  for (const { values } of run.monitored) lengths.push(["run.monitored", values.length, length]);
  checkLengths(lengths);
  return content as FitRecord;
}
