import type { PointwiseCriteria } from "./pointwise";

/** An expected log predictive density, summed over observations, and its standard error. */
export interface Elpd {
  readonly elpd: number;
  readonly se: number;
}

/** A model's predictive criteria. Larger is better in each; −2·elpd is the deviance scale. */
export interface TotalCriteria {
  readonly loo: Elpd & {
    /** The effective number of parameters. */
    readonly p: number;
    readonly maxParetoK: number;
    /** How many observations have a Pareto k above the threshold. */
    readonly highParetoK: number;
  };
  readonly waic: Elpd & { readonly p: number };
  /** The log pseudo-marginal likelihood, Σ log CPO. */
  readonly lpml: number;
}

/**
 * Sums pointwise criteria as if entry i were repeated `counts[i]` times, so that tied observations are
 * evaluated once.
 *
 * @param threshold The Pareto k above which an observation's estimate counts as unreliable.
 */
export function totalCriteria(
  pointwise: readonly PointwiseCriteria[],
  counts?: ArrayLike<number>,
  threshold = 0.7,
): TotalCriteria {
  const sum = (term: (entry: PointwiseCriteria) => number) => total(pointwise.map(term), counts);
  const maxParetoK = pointwise.reduce(
    (largest, { paretoK }, i) => (counts?.[i] === 0 ? largest : Math.max(largest, paretoK)),
    -Infinity,
  );
  return {
    loo: {
      ...sum(({ elpdLoo }) => elpdLoo),
      p: sum(({ lpd, elpdLoo }) => lpd - elpdLoo).elpd,
      maxParetoK,
      highParetoK: sum(({ paretoK }) => Number(paretoK > threshold)).elpd,
    },
    waic: { ...sum(({ lpd, pWaic }) => lpd - pWaic), p: sum(({ pWaic }) => pWaic).elpd },
    lpml: sum(({ logCpo }) => logCpo).elpd,
  };
}

/**
 * The first model's elpd less the second's, from their pointwise values on the same observations. The
 * standard error is that of the paired differences, usually far below either model's own.
 */
export function elpdDifference(
  first: ArrayLike<number>,
  second: ArrayLike<number>,
  counts?: ArrayLike<number>,
): Elpd {
  if (first.length !== second.length) {
    throw new RangeError(
      `the models have ${first.length} and ${second.length} values; compare them on the same data`,
    );
  }
  return total(
    Array.from(first, (value, i) => value - second[i]),
    counts,
  );
}

/** Σ nᵢxᵢ, and √(N·var x) with N = Σ nᵢ. */
function total(terms: readonly number[], counts?: ArrayLike<number>): Elpd {
  if (counts && counts.length !== terms.length) {
    throw new RangeError(
      `there are ${counts.length} counts for ${terms.length} values; pass one count for each`,
    );
  }
  const weightedSum = (transform: (term: number) => number) =>
    terms.reduce((sum, term, i) => (counts?.[i] === 0 ? sum : sum + (counts?.[i] ?? 1) * transform(term)), 0);
  const size = weightedSum(() => 1);
  const elpd = weightedSum((term) => term);
  const squares = weightedSum((term) => (term - elpd / size) ** 2);
  return { elpd, se: Math.sqrt((size * squares) / (size - 1)) };
}
