import { InputError } from "@dsba/sba-core";
import type { ResolvedModel } from "../model/resolved-model";
import type { ModelFile } from "../model/schema";
import { isTied, totalWeight, type Group } from "./group";
import { centreAndSpread, moments } from "./moments";
import { inferResolution } from "./resolution";
import { significantText } from "../wording";

/** With ties, a step below this share of the data's spread would be lost from the average of t₂. */
const MIN_STEP = 1e-6;
/** Rounding that leaves more distinct values than this is never censored by default: each costs a cdf. */
const MAX_CENSORED_VALUES = 1000;

export type Rounding = Pick<ResolvedModel, "resolution" | "rounding"> & { notes: string[] };

/**
 * Whether spreading would bias the fit. It adds about δ²/6 to the variance, half from the rounding and half from
 * the spreading, while N observations fix a variance σ² to about σ²·√(2/N).
 */
function isCoarse(groups: readonly Group[], step: number, countPerWeight: number): boolean {
  if (groups.length === 0 || groups.length > MAX_CENSORED_VALUES) return false;
  return step ** 2 / 6 > moments(groups).sd ** 2 * Math.sqrt(2 / (totalWeight(groups) * countPerWeight));
}

/** Settles the rounding step of the groups that make the density, and how rounded values enter the likelihood. */
export function resolveRounding(groups: readonly Group[], countPerWeight: number, file: ModelFile): Rounding {
  const tie = groups.find(isTied);
  if (tie && file.resolution === 0 && file.dispersion === undefined) {
    throw new InputError(
      `the resolution is 0, but ${tie.mean} occurs ${tie.size} times, and exact ties make the default posterior ` +
        "improper; pass the rounding step as --resolution, leave it out, or give a --dispersion law",
    );
  }
  const { step, lattice } =
    file.resolution === undefined ? inferResolution(groups) : { step: file.resolution, lattice: true };
  if (step === 0) return { resolution: 0, rounding: "spread", notes: [] };

  const resolution = tie ? Math.max(step, MIN_STEP * centreAndSpread(groups).spread) : step;
  const coarse = lattice && isCoarse(groups, resolution, countPerWeight);
  const rounding = file.rounding ?? (coarse ? "censored" : "spread");
  const shown = significantText(resolution, 4);
  const notes: string[] = [];
  if (resolution > step) {
    notes.push(
      `The data have ties, and their step is too fine to compute with, so a resolution of ${shown} is used.`,
    );
  } else if (file.resolution === undefined) {
    const finding = lattice
      ? `The values appear to be rounded to a resolution of ${shown}.`
      : `The data have ties that no rounding step explains, so the resolution is their median gap, ${shown}.`;
    notes.push(`${finding} Pass --resolution to change it.`);
  }
  if (coarse && file.rounding === undefined) {
    notes.push(
      "The rounding is coarse for a sample of this size, so each value is censored to its rounding interval.",
    );
  }
  return { resolution, rounding, notes };
}
