import { links } from "@dsba/kernels";
import { InputError } from "@dsba/sba-core";
import { defaultPriors, scaleWithoutData } from "./model/default-priors";
import { chooseSupport } from "./model/default-support";
import { kernelOf, type LoadedExtensions } from "./model/extensions";
import { meanConflict } from "./model/mean-conflict";
import { mixtureModel } from "./model/mixture-model";
import { splitOptions, type ModelOptions } from "./model/options";
import { checkLaws, resolvePriors, withDefaults } from "./model/priors";
import type { ResolvedModel } from "./model/resolved-model";
import type { ModelFile } from "./model/schema";
import { checkWithinSupport, defaultKernel, resolveStructure, statedSupport } from "./model/structure";
import { formatSupport, type Support } from "./model/support";
import { chooseUnits } from "./model/units";
import { describe, informativeIntervals, vacuousIntervals } from "./observations/describe";
import { totalSize, withStandIns } from "./observations/group";
import { widenForHeaps } from "./observations/heaps";
import { separatePiles, toMixtureData } from "./observations/mixture-data";
import type { Observations } from "./observations/observations";
import { findPointMasses } from "./observations/point-masses";
import { resolveRounding } from "./observations/rounding";
import { readSample, type Sample } from "./observations/sample";
import { countText, significantText } from "./wording";
import type { Problem } from "./record";

export interface PrepareOptions extends ModelOptions {
  /** What the values are, such as a column's name. */
  readonly label?: string;
}

export interface Prepared {
  readonly problem: Problem;
  readonly extensions: LoadedExtensions;
  /** False if the depth is the default, which the sampler may raise. */
  readonly depthGiven: boolean;
}

/** Below this many observations the default priors, which are set from them, are mostly guesswork. */
const FEW_OBSERVATIONS = 5;

function isEmpty({ groups, intervals }: Sample): boolean {
  return groups.length + intervals.length === 0;
}

/** Settles, in turn, the point masses, the rounding, the units, the priors and the cells. */
function resolve(file: ModelFile, extensions: LoadedExtensions, sample: Sample, support: Support): Problem {
  const kernel = file.kernel === undefined ? defaultKernel(support) : kernelOf(file.kernel, extensions);
  const masses = file.piles
    ? { values: [...new Set(file.piles)].sort((a, b) => a - b), notes: [] }
    : findPointMasses(sample, support);
  const separated = separatePiles(sample.groups, masses.values);
  const { rest } = separated;
  const recorded = resolveRounding(rest, sample.countPerWeight, file);
  const inferred = file.resolution === undefined && file.rounding === undefined;
  const { resolution, rounding, notes: roundingNotes } = inferred ? widenForHeaps(rest, recorded) : recorded;
  const units = chooseUnits(
    support,
    withStandIns(rest, informativeIntervals(sample.intervals, support)),
    resolution,
  );
  const description = describe(sample, masses.values, support, units, resolution);
  const recording = { ...description, kernel, units };
  const model: ResolvedModel = {
    kernel: kernel.name,
    support: formatSupport(support),
    ...resolveStructure(file),
    ...(isEmpty(sample)
      ? withDefaults(file, defaultPriors(kernel, units, scaleWithoutData(kernel)))
      : resolvePriors(file, extensions, sample, separated, support, recording)),
    resolution,
    rounding,
    piles: masses.values,
    merge: file.merge ?? true,
  };
  const prior = mixtureModel({ model, units }, 1, extensions);
  checkLaws(prior, support);

  const { observations, effectiveSize, weighted } = description;
  const onBound = rest.find(({ mean }) => mean === support.lower || mean === support.upper);
  const vacuous = totalSize(vacuousIntervals(sample.intervals, support, masses.values));
  const notes = [
    ...masses.notes,
    ...roundingNotes,
    onBound &&
      resolution === 0 &&
      `The value ${onBound.mean} lies on a bound of the support, so it is read as lying just inside.`,
    vacuous > 0 &&
      `The fit learns nothing from ${countText(vacuous, "censored observation")} whose limits take in the whole support.`,
    weighted &&
      `The survey weights were scaled to Kish's effective sample size, ${significantText(effectiveSize, 4)}.`,
    observations > 0 &&
      observations < FEW_OBSERVATIONS &&
      (file.base === undefined || file.dispersion === undefined) &&
      `With ${countText(observations, "observation")} the result rests mostly on the default priors. ` +
        "Consider giving --base and --dispersion.",
    file.mean !== undefined && meanConflict(prior, sample, support),
  ].filter((note) => typeof note === "string");
  return { model, units, data: toMixtureData(sample, model, recording), description, notes };
}

async function prepareFrom(
  observations: Observations,
  { label, ...options }: PrepareOptions,
  needsData: boolean,
): Promise<Prepared> {
  // Whatever can be refused without the data is refused before they are read.
  const { file, extensions } = await splitOptions(options);
  resolveStructure(file);
  const stated = statedSupport(file, extensions);
  if (stated) checkWithinSupport(file, stated);

  const sample = await readSample(observations, stated ?? links.real, file.merge ?? true);
  if (needsData && isEmpty(sample) && [file.mean, file.base, file.dispersion].includes(undefined)) {
    const found = sample.skipped > 0 ? `only ${countText(sample.skipped, "missing value")}` : "no values";
    throw new InputError(`the data have ${found}; give at least two numbers`);
  }
  const chosen = stated || isEmpty(sample) ? undefined : chooseSupport(sample, file.piles ?? []);
  if (chosen) checkWithinSupport(file, chosen.support);

  const problem = resolve(file, extensions, sample, stated ?? chosen?.support ?? links.real);
  return {
    problem: {
      ...problem,
      description: label === undefined ? problem.description : { ...problem.description, label },
      notes: chosen ? [chosen.note, ...problem.notes] : problem.notes,
    },
    extensions,
    depthGiven: file.depth !== undefined,
  };
}

/**
 * Reads the observations once and resolves every default, giving all that sampling needs. Empty data are refused,
 * unless `mean`, `base` and `dispersion` are all given: then the problem is the prior's.
 */
export function prepare(observations: Observations, options: PrepareOptions = {}): Promise<Prepared> {
  return prepareFrom(observations, options, true);
}

/** The problem with no data. Its defaults assume mean 0 and sd 1 on the link scale. */
export function priorProblem(options: PrepareOptions = {}): Promise<Prepared> {
  return prepareFrom([], options, false);
}
