import { defaultPriors } from "@dsba/fit";
import { normalKernel } from "@dsba/kernels";
import type { NormalFit } from "./normal-fit";
import type { RegressionKind } from "./problem";

/**
 * The sd of the errors' base law, in their own sds. A density's narrower one pulls a long tail in, which biases the
 * intercept by 0.4 standard errors with lognormal errors.
 */
const ERROR_BASE_WIDTH = 1.2;
/** For effects, τ ~ Gamma(2, rate β) and β ~ Gamma(RATE_SHAPE), with a mean of this share of their variance. */
const RATE_SHAPE = 3;
const RATE_SHARE = 0.5;

const logisticOf = (mean: number, sd: number) => `logistic(${mean}, ${(sd * Math.sqrt(3)) / Math.PI})`;

/**
 * Errors have a density's dispersion prior. Effects are seen only through noise. Their spread is less sure, so the base law
 * has their whole sd; and nothing rules out very narrow components, so the dispersion's prior keeps clear of spikes.
 */
export function mixturePriors(
  kind: RegressionKind,
  { coefficients, factor, scale }: NormalFit,
  pooled: boolean,
) {
  if (kind === "linear")
    return {
      ...defaultPriors(normalKernel, { origin: 0, scale }, { linkMean: 0, linkSd: 1, mean: 0 }),
      mean: 0,
      base: logisticOf(0, ERROR_BASE_WIDTH * scale),
    };
  // Around a pooled effect, the base law also covers that one's uncertainty.
  const sd = Math.hypot(scale, ...factor.subarray(0, pooled ? coefficients.length : 0));
  return {
    mean: 0,
    base: logisticOf(pooled ? coefficients[0] : 0, sd),
    dispersion: { precisionShape: 2, rate: `gamma(${RATE_SHAPE}, ${RATE_SHAPE / RATE_SHARE / scale ** 2})` },
  };
}
