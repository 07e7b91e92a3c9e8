import { links } from "@dsba/kernels";
import type { MixtureModel } from "@dsba/location-scale";
import { exactGroup, totalWeight, type Interval } from "../observations/group";
import { moments } from "../observations/moments";
import type { Sample } from "../observations/sample";
import { scaleText, significantText } from "../wording";
import type { Support } from "./support";

/** A conflict is reported from this many standard errors, which chance reaches in about 1 sample of 80. */
const STANDARD_ERRORS = 2.5;
/** With fewer observations the sample's sd is too rough a yardstick. */
const MIN_SIZE = 5;
/** Φ(−1). */
const ONE_SD_BELOW = 0.158655;

/** The prescribed mean's median, and half the width of its central 68%, in the data's units. */
function prescribed({ mean, kernel, units }: MixtureModel): { centre: number; sd: number } {
  if (typeof mean === "number") return { centre: mean, sd: 0 };
  const fromLink = (eta: number) => {
    if (kernel.support === "real") return eta;
    const stretch = kernel.support === "unit" ? units.scale : Math.sign(units.scale);
    return units.origin + stretch * links[kernel.support].inverse(eta);
  };
  const at = (p: number) => ("link" in mean ? fromLink(mean.link.quantile(p)) : mean.quantile(p));
  return { centre: at(0.5), sd: Math.abs(at(1 - ONE_SD_BELOW) - at(ONE_SD_BELOW)) / 2 };
}

/**
 * A note if the data contradict the prescribed mean: z = (ȳ − m) / √(s²/n + the law's variance). Each censored
 * value is put at the end of its interval that favours m, so censoring alone never makes a conflict.
 */
export function meanConflict(model: MixtureModel, sample: Sample, support: Support): string | undefined {
  const size = (totalWeight(sample.groups) + totalWeight(sample.intervals)) * sample.countPerWeight;
  if (size < MIN_SIZE) return undefined;
  const { centre, sd } = prescribed(model);
  const sides = [
    { sign: 1, end: ({ lower }: Interval) => Math.max(lower, support.lower), bound: "at least " },
    { sign: -1, end: ({ upper }: Interval) => Math.min(upper, support.upper), bound: "at most " },
  ];
  for (const { sign, end, bound } of sides) {
    const ends = sample.intervals.map((interval) =>
      exactGroup(end(interval), interval.size, interval.weight),
    );
    if (!ends.every(({ mean }) => Number.isFinite(mean))) continue;
    const data = moments([...sample.groups, ...ends]);
    const z = (sign * (data.mean - centre)) / Math.hypot(data.sd / Math.sqrt(size - 1), sd);
    if (!(z >= STANDARD_ERRORS && z < Infinity)) continue;
    const shown = (value: number) => scaleText(value, Math.abs(data.mean - centre));
    return (
      `The data conflict with the prescribed mean of ${sd > 0 ? `about ${shown(centre)}` : centre}: their own mean ` +
      `is ${ends.length > 0 ? bound : ""}${shown(data.mean)}, ${significantText(z, 2)} standard errors ` +
      `${sign > 0 ? "above" : "below"} it. Check the mean and its units, and whether the sample is representative.`
    );
  }
  return undefined;
}
