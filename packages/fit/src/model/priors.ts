import type { MixtureModel } from "@dsba/location-scale";
import { InputError, type Law } from "@dsba/sba-core";
import { informativeIntervals } from "../observations/describe";
import type { Recording } from "../observations/cells";
import { dataScale } from "../observations/data-scale";
import { totalSize } from "../observations/group";
import type { SeparatedGroups } from "../observations/mixture-data";
import { moments } from "../observations/moments";
import type { Sample } from "../observations/sample";
import { defaultPriors } from "./default-priors";
import type { Extensions } from "./extensions";
import { limits } from "./limits";
import type { ResolvedModel } from "./resolved-model";
import type { ModelFile } from "./schema";
import { formatRange, type Support } from "./support";

type Priors = Pick<ResolvedModel, "mean" | "base" | "dispersion">;

/** The model's own laws, and defaults for the others. */
export function withDefaults(file: ModelFile, defaults: Priors): Priors {
  const { mean = defaults.mean, base = defaults.base, dispersion = defaults.dispersion } = file;
  return { mean, base, dispersion };
}

/** The priors for a sample. Defaults need data with a spread. */
export function resolvePriors(
  file: ModelFile,
  extensions: Extensions,
  sample: Sample,
  { rest, masses: piles }: SeparatedGroups,
  support: Support,
  recording: Recording & Pick<MixtureModel, "kernel">,
): Priors {
  const size = Math.abs(recording.units.scale);
  if (size * limits.magnitude < 1) {
    throw new InputError(
      `the data's scale is ${size}, below the limit of ${1 / limits.magnitude}; rescale them`,
    );
  }
  const intervals = informativeIntervals(sample.intervals, support);
  const oneSided =
    rest.length === 0 &&
    (intervals.every(({ upper }) => upper === support.upper) ||
      intervals.every(({ lower }) => lower === support.lower));
  const { min, max } = moments(rest);
  const onlyFloatNoise = rest.length > 0 && max - min <= 4 * Number.EPSILON * Math.abs(max);
  const constant = onlyFloatNoise && intervals.length === 0 && recording.resolution === 0;
  if (!oneSided && !constant) {
    const scale = dataScale(rest, intervals, piles, recording);
    if (scale.linkSd > 0) return withDefaults(file, defaultPriors(recording.kernel, recording.units, scale));
  }

  // The base law can serve for the mean too, unless it is contributed code, which belongs to one key.
  const { base, dispersion, mean = extensions.base ? undefined : base } = file;
  if (base !== undefined && dispersion !== undefined && mean !== undefined) return { mean, base, dispersion };
  const laws = `laws for ${extensions.base ? "--mean, " : ""}--base and --dispersion`;
  if (constant) {
    const count = totalSize(rest);
    const found = count === 1 ? `there is only one value, ${min},` : `all ${count} values equal ${min},`;
    throw new InputError(
      `${piles.length > 0 ? "apart from point masses " : ""}${found} so the data give no scale; ` +
        `supply more data, their rounding step as --resolution, or ${laws}`,
    );
  }
  const found = !oneSided
    ? "the data have no spread"
    : totalSize(sample.intervals) > 0
      ? "every observation is censored on the same side"
      : "every value is a point mass";
  throw new InputError(`${found}, so the data give no scale; supply some other values, or ${laws}`);
}

/** Refuses a law that has no mass where its parameter lives, before any sampling starts. */
export function checkLaws({ mean, base, dispersion }: MixtureModel, support: Support): void {
  const check = (key: string, law: Law, range: Support) => {
    if (law.lower < range.upper && law.upper > range.lower) return;
    throw new InputError(`the ${key} law ${law} has no mass in ${formatRange(range)}; give one that does`);
  };
  if (typeof mean !== "number" && !("link" in mean)) check("mean", mean, support);
  if (!("link" in base)) check("base", base, support);
  check("dispersion", "precisionShape" in dispersion ? dispersion.rate : dispersion, {
    lower: 0,
    upper: Infinity,
  });
  if (typeof mean === "number" && !("link" in base) && !(mean > base.lower && mean < base.upper)) {
    throw new InputError(
      `the mean ${mean} is not inside ${formatRange(base)}, where the base law puts the atoms; widen the base law`,
    );
  }
}
