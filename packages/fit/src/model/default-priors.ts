import { links, type Kernel, type StandardSupport } from "@dsba/kernels";
import type { Units } from "@dsba/location-scale";
import type { ResolvedModel } from "./resolved-model";

export const DEFAULT_DEPTH = 4;
export const DEFAULT_DISPERSION_ATOMS = 3;
export const DEFAULT_CONCENTRATION = 1;

/**
 * The base law on the link scale: its family, and its sd as a multiple of the data's. Each level of the tree steps
 * further into its tails, so a wider law wastes atoms beyond the data; a narrower one blurs a small, far cluster.
 * `pnpm bench priors` compares these defaults with their neighbours.
 */
const BASE: Record<StandardSupport, { family: "logistic" | "normal"; width: number }> = {
  real: { family: "logistic", width: 0.6 },
  // A logistic on the log scale has a power tail, in which one far atom could absorb a prescribed mean.
  positive: { family: "normal", width: 1 },
  unit: { family: "logistic", width: 1 },
};
/** The sd of the mean's law on the link scale, as a multiple of the data's. */
const MEAN_WIDTH = 1;
/** On a log or logit scale, point masses widen the mean's law to this sd at most. */
const MAX_PILE_WIDTH = 2;
/** τ ~ Gamma(PRECISION_SHAPE, rate β), with β ~ Gamma(RATE_SHAPE, rate RATE_RATE / v). */
const PRECISION_SHAPE = 2;
const RATE_SHAPE = 0.5;
const RATE_RATE = 5;

/** What the defaults read of the data, in standard units. */
export interface DataScale {
  /** The mean and sd on the link scale, and the plain mean, of what is not a point mass. */
  readonly linkMean: number;
  readonly linkSd: number;
  readonly mean: number;
  /** The whole distribution's mean and sd, if it has point masses. */
  readonly whole?: { readonly mean: number; readonly sd: number };
}

/** Mean 0 and sd 1 on the link scale. */
export function scaleWithoutData(kernel: Kernel): DataScale {
  return { linkMean: 0, linkSd: 1, mean: links[kernel.support].inverse(0) };
}

/** The default laws, in the data's units. Nothing is rounded, so they follow any change of units exactly. */
export function defaultPriors(
  kernel: Kernel,
  { origin, scale }: Units,
  { linkMean, linkSd, mean, whole }: DataScale,
): Pick<ResolvedModel, "mean" | "base" | "dispersion"> {
  const link = links[kernel.support];
  const onLink = (family: "logistic" | "normal", centre: number, sd: number) => {
    const shift = { real: origin, positive: Math.log(Math.abs(scale)), unit: 0 }[kernel.support];
    const stretch = kernel.support === "real" ? scale : 1;
    const perSd = family === "logistic" ? Math.sqrt(3) / Math.PI : 1;
    return { link: `${family}(${shift + stretch * centre}, ${stretch * sd * perSd})` };
  };

  const pileWidth = whole ? whole.sd / link.slope(whole.mean) : 0;
  const meanSd = Math.max(
    linkSd,
    kernel.support === "real" ? pileWidth : Math.min(pileWidth, MAX_PILE_WIDTH),
  );
  // v is 1/τ for a kernel as wide as the data. It carries the inverse of τ's unit.
  const v =
    linkSd ** 2 *
    (kernel.support === "unit" ? link.slope(mean) : 1) *
    Math.abs(scale) ** (-kernel.dispersionUnit * kernel.precisionPower);
  const { family, width } = BASE[kernel.support];
  return {
    mean: onLink("normal", link.link(whole?.mean ?? mean), MEAN_WIDTH * meanSd),
    base: onLink(family, linkMean, width * linkSd),
    dispersion: { precisionShape: PRECISION_SHAPE, rate: `gamma(${RATE_SHAPE}, ${RATE_RATE / v})` },
  };
}
