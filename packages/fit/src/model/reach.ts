import { StandardLaw, type MixtureModel } from "@dsba/location-scale";
import { InputError } from "@dsba/sba-core";
import type { DataDescription } from "../observations/description";
import { fromStandard } from "../posterior/mixtures";
import { significantText } from "../wording";
import { toStandard } from "./units";

/** The sampler splits the base law's mass on each side of the mean, and needs room to do so above underflow. */
const LEAST_TAIL = 1e-250;

/** Whether the vector loops, which work with the base law's cdf, can build an array on this root. */
export function isWithinReach(base: StandardLaw, root: number): boolean {
  return Math.min(base.cdf(root), base.survival(root)) >= LEAST_TAIL;
}

/**
 * Refuses a model whose mean lies where the base law has all but no mass. A mean that has a law is taken to be the
 * sample's, as far as that law allows.
 */
export function checkReach(
  { mean, base, kernel, units }: MixtureModel,
  sample?: Pick<DataDescription, "mean" | "sd" | "effectiveSize">,
): void {
  const standard = (law: typeof base) => new StandardLaw(law, kernel.support, units);
  const allowed = (law: StandardLaw) => {
    const wanted = sample?.effectiveSize ? toStandard(units, sample.mean) : law.quantile(0.5);
    return Math.min(Math.max(wanted, law.quantile(0.001)), law.upperQuantile(0.001));
  };
  const root = typeof mean === "number" ? toStandard(units, mean) : allowed(standard(mean));
  const atoms = standard(base);
  // Outside a bounded base law, the sampler moves a free mean inside by itself.
  const inside = root > atoms.lower && root < atoms.upper;
  if (!inside || isWithinReach(atoms, root)) return;

  const value = fromStandard(units, root);
  const shown = (x: number) => significantText(x, 6);
  const errors = sample ? (Math.abs(value - sample.mean) / sample.sd) * Math.sqrt(sample.effectiveSize) : 0;
  const conflict =
    sample && errors > 3 && errors < Infinity
      ? `, and ${significantText(errors, 2)} standard errors from the data's own mean of ${shown(sample.mean)}`
      : "";
  throw new InputError(
    `a mean of ${shown(value)} is too far from ${shown(fromStandard(units, atoms.quantile(0.5)))}, where the base ` +
      `law puts the atoms${conflict}; check the units, or give a --base that covers it`,
  );
}
