import type { DispersionLaw, LocationLaw, MixtureModel } from "@dsba/location-scale";
import { InputError, parseLaw, type Law } from "@dsba/sba-core";
import type { Problem } from "../record";
import { DEFAULT_CONCENTRATION, DEFAULT_DISPERSION_ATOMS } from "./default-priors";
import { kernelOf, type Extensions, type LawKey } from "./extensions";
import type { StoredDispersionLaw, StoredLaw, StoredLocationLaw } from "./resolved-model";

function lawOf(stored: StoredLaw, key: LawKey, extensions: Extensions): Law {
  if (typeof stored === "string") return parseLaw(stored);
  const law = extensions[key];
  if (law) return law;
  throw new InputError(
    `the model's ${key} is the contributed law ${JSON.stringify(stored.extension)}; ` +
      `pass that law as the library's ${key} option`,
  );
}

function locationLawOf(stored: StoredLocationLaw, key: LawKey, extensions: Extensions): LocationLaw {
  if (typeof stored === "object" && "link" in stored) return { link: lawOf(stored.link, key, extensions) };
  return lawOf(stored, key, extensions);
}

function dispersionLawOf(stored: StoredDispersionLaw, extensions: Extensions): DispersionLaw {
  if (typeof stored === "object" && "rate" in stored) {
    return { precisionShape: stored.precisionShape, rate: lawOf(stored.rate, "dispersion", extensions) };
  }
  return lawOf(stored, "dispersion", extensions);
}

/** A problem's prior at one depth, with its kernel and laws as objects. */
export function mixtureModel(
  { model, units }: Pick<Problem, "model" | "units">,
  depth: number,
  extensions: Extensions = {},
): MixtureModel {
  return {
    kernel: kernelOf(model.kernel, extensions),
    units,
    variant: model.variant,
    depth,
    mean: typeof model.mean === "number" ? model.mean : locationLawOf(model.mean, "mean", extensions),
    base: locationLawOf(model.base, "base", extensions),
    dispersion: dispersionLawOf(model.dispersion, extensions),
    dispersionAtoms: model.dispersionAtoms ?? DEFAULT_DISPERSION_ATOMS,
    concentration: model.concentration ?? DEFAULT_CONCENTRATION,
  };
}
