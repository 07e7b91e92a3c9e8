import { elpdDifference } from "@dsba/mcmc";
import { InputError } from "@dsba/sba-core";

/** What a comparison needs of a fit: one entry for each observation, or for each set of equal ones. */
export interface PointwiseLoo {
  /** The leave-one-out log predictive density, in the data's units. */
  readonly elpd: ArrayLike<number>;
  /** The observed value, by which the entries of two fits are paired; Infinity for a censored one. */
  readonly value: ArrayLike<number>;
  /** How many observations each entry stands for: 1 by default. */
  readonly count?: ArrayLike<number>;
  /** A hash of the values and their weights. */
  readonly fingerprint: string;
  /** The rounding step, or 0 for exact values. */
  readonly resolution: number;
  /** The values whose `elpd` is a log probability and not a log density. */
  readonly piles: readonly number[];
}

/** A fit that `compare` can rank. */
export interface Comparable {
  loo(): { readonly p: number; readonly highParetoK: number };
  pointwiseLoo(): PointwiseLoo;
}

export interface Comparison {
  readonly name: string;
  /** The fit's place among those given, from 0. */
  readonly index: number;
  readonly elpd: number;
  readonly se: number;
  /** The effective number of parameters. */
  readonly p: number;
  /** This fit's elpd less the best one's, and the standard error of that paired difference. */
  readonly elpdDiff: number;
  readonly seDiff: number;
  /** How many observations have a Pareto k above 0.7. */
  readonly highParetoK: number;
}

interface Entry {
  readonly value: number;
  readonly elpd: number;
  readonly count: number;
}

function checkComparable(fits: readonly PointwiseLoo[], names: readonly string[]): void {
  const [first] = fits;
  fits.forEach(({ fingerprint, resolution }, i) => {
    const pair = `${names[0]} and ${names[i]}`;
    if (fingerprint !== first.fingerprint) {
      throw new InputError(
        `${pair} were fitted to different data or weights; compare fits of the same observations`,
      );
    }
    if (
      Math.abs(resolution - first.resolution) > 1e-6 * resolution ||
      (resolution === 0 && first.resolution > 0)
    ) {
      throw new InputError(
        `${pair} have different resolutions, ${first.resolution} and ${resolution}; refit with the same --resolution`,
      );
    }
  });
}

/**
 * The entries in ascending order. A point mass that not every fit has is put on the density scale, as a rounded
 * value is: its probability over the rounding step.
 */
function entriesOf(fit: PointwiseLoo, name: string, all: readonly PointwiseLoo[]): Entry[] {
  const own = fit.piles.filter((value) => !all.every(({ piles }) => piles.includes(value)));
  if (own.length > 0 && fit.resolution === 0) {
    throw new InputError(
      `${name} has a point mass at ${own[0]} that another fit lacks, and a probability cannot be compared with ` +
        "a density; refit with the same piles, or with a --resolution",
    );
  }
  return Array.from(fit.value, (value, i) => ({
    value,
    elpd: fit.elpd[i] - (own.includes(value) ? Math.log(fit.resolution) : 0),
    count: fit.count?.[i] ?? 1,
  })).sort((a, b) => a.value - b.value);
}

/**
 * Pairs two fits' observations by rank, so it does not matter how each grouped them. A fit has no entry for a
 * censoring interval that covers its whole support, whose log probability is 0.
 */
function pairedDifference(first: readonly Entry[], second: readonly Entry[]) {
  const [left, right, counts]: number[][] = [[], [], []];
  let [i, j, usedLeft, usedRight] = [0, 0, 0, 0];
  while (i < first.length || j < second.length) {
    const [a, b] = [first.at(i), second.at(j)];
    const [leftOver, rightOver] = [(a?.count ?? Infinity) - usedLeft, (b?.count ?? Infinity) - usedRight];
    const count = Math.min(leftOver, rightOver);
    left.push(a?.elpd ?? 0);
    right.push(b?.elpd ?? 0);
    counts.push(count);
    [i, usedLeft] = leftOver > count ? [i, usedLeft + count] : [i + 1, 0];
    [j, usedRight] = rightOver > count ? [j, usedRight + count] : [j + 1, 0];
  }
  return elpdDifference(left, right, counts);
}

/**
 * Ranks fits of the same observations by PSIS-LOO, best first, as R's `loo_compare` does. A difference within
 * about two `seDiff` of 0 does not separate two fits.
 *
 * @param names What to call the fits, in the table and in errors.
 */
export function compare(
  fits: readonly Comparable[],
  names: readonly string[] = fits.map((_, i) => `fit ${i + 1}`),
): Comparison[] {
  if (fits.length < 2)
    throw new InputError(`a comparison needs at least 2 fits, and has ${fits.length}; add one`);
  const pointwise = fits.map((fit) => fit.pointwiseLoo());
  checkComparable(pointwise, names);
  const ranked = pointwise
    .map((fit, index) => {
      const entries = entriesOf(fit, names[index], pointwise);
      return { index, entries, ...pairedDifference(entries, []) };
    })
    .sort((a, b) => b.elpd - a.elpd);
  return ranked.map(({ index, entries, elpd, se }, rank) => {
    const { p, highParetoK } = fits[index].loo();
    const difference = rank === 0 ? { elpd: 0, se: 0 } : pairedDifference(entries, ranked[0].entries);
    return {
      name: names[index],
      index,
      elpd,
      se,
      p,
      elpdDiff: difference.elpd,
      seDiff: difference.se,
      highParetoK,
    };
  });
}
