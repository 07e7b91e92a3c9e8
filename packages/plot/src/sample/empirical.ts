import type { Posterior } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import { kaplanMeier, turnbull, type Span } from "./censoring";

/** The distribution of a sample, in the data's units. */
export interface Empirical {
  /** Ascending, with shares for weights. Censoring may leave them short of 1, and the first may have no lower end. */
  readonly spans: readonly Span[];
  readonly estimator: "plain" | "Kaplan–Meier" | "Turnbull";
  /** What a legend calls it. */
  readonly name: string;
  /** The effective size. */
  readonly size: number;
  readonly resolution: number;
  /** Values that belong to point masses, not to the density. */
  readonly piles: readonly number[];
  /** Where observations were censored on the right. */
  readonly censoredAt: readonly number[];
}

const exact = (value: number, weight: number): Span => ({ lower: value, upper: value, weight });

export function empiricalOfValues(values: ArrayLike<number>): Empirical {
  const finite = Float64Array.from(values).filter(Number.isFinite).sort();
  if (finite.length === 0)
    throw new InputError("the values hold no finite number; give some, or leave them out", "values");
  const spans = Array.from(finite, (value) => exact(value, 1 / finite.length));
  return {
    spans,
    estimator: "plain",
    name: "Data",
    size: finite.length,
    resolution: 0,
    piles: [],
    censoredAt: [],
  };
}

/** Recovers the sample from what the likelihood read of it. A fit to no data has none. */
export function empiricalOf({ record, support }: Posterior): Empirical | undefined {
  const { data, units, model, description } = record;
  const { resolution, piles } = model;
  // Twelve digits undo the noise of changing units, which would break ties between events and censorings.
  const inUnits = (x: number) => units.origin + units.scale * Number(x.toFixed(12));
  const censored = Array.from(data.censored.count, (weight, i): Span => {
    const ends = [inUnits(data.censored.lower[i]), inUnits(data.censored.upper[i])];
    const [lower, upper] = [Math.max(support[0], Math.min(...ends)), Math.max(...ends)];
    const closed = Math.min(support[1], upper);
    const rounded = model.rounding === "censored" && closed - lower <= resolution * (1 + 1e-6);
    if (!rounded) return { lower, upper, weight };
    return exact(inUnits(((lower + closed) / 2 - units.origin) / units.scale), weight);
  });
  const spans = [
    ...Array.from(data.cells.count, (weight, i) => exact(inUnits(data.cells.position[i]), weight)),
    ...piles.map((value, j) => exact(value, data.piles.count[j])),
    ...censored,
  ].filter(({ weight }) => weight > 0);

  const inexact = censored.filter(({ lower, upper }) => lower < upper);
  const censoredAt = inexact.filter(({ upper }) => upper === Infinity).map(({ lower }) => lower);
  const estimator =
    inexact.length === 0 ? "plain" : inexact.length === censoredAt.length ? "Kaplan–Meier" : "Turnbull";
  const estimate = (estimator === "Turnbull" ? turnbull : kaplanMeier)(spans).filter(
    ({ upper }) => upper < Infinity,
  );
  if (estimate.length === 0) return undefined;
  const name =
    estimator !== "plain" ? `${estimator} estimate` : description.weighted ? "Weighted data" : "Data";
  return { spans: estimate, estimator, name, size: description.effectiveSize, resolution, piles, censoredAt };
}

/** The least value with a share p at or below it, for each ascending p; NaN past what censoring lets be seen. */
export function empiricalQuantiles({ spans }: Empirical, probabilities: readonly number[]): number[] {
  let [next, below] = [0, 0];
  return probabilities.map((p) => {
    while (next < spans.length && below + spans[next].weight < p) below += spans[next++].weight;
    if (next === spans.length) return NaN;
    const { lower, upper, weight } = spans[next];
    return lower > -Infinity ? lower + ((upper - lower) * (p - below)) / weight : NaN;
  });
}

/** The corners of the cdf across `domain`. A step too small to see, even on a log scale, joins the next. */
export function cdfSteps(
  { spans, censoredAt }: Empirical,
  [from, to]: readonly [number, number],
): [number, number][] {
  const corners: [number, number][] = [[from, 0]];
  let [drawn, below] = [0, 0];
  spans.forEach(({ lower, upper, weight }, i) => {
    below += weight;
    const least = Math.min(0.002, 0.1 * (1 - below));
    if (below - drawn < least && i < spans.length - 1) return;
    corners.push([Math.max(from, lower), drawn], [Math.max(from, upper), (drawn = below)]);
  });
  // Nothing is known past the last censored observation.
  const known = below < 1 - 1e-9 ? censoredAt.reduce((a, b) => Math.max(a, b), from) : to;
  return [...corners, [Math.max(known, spans[spans.length - 1].upper), below]];
}
