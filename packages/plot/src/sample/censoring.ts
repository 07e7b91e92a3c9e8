/** A weighted observation in (lower, upper], or exactly at both if they are equal. */
export interface Span {
  readonly lower: number;
  readonly upper: number;
  readonly weight: number;
}

export function totalWeight(spans: readonly { readonly weight: number }[]): number {
  return spans.reduce((sum, { weight }) => sum + weight, 0);
}

/**
 * The jumps of Kaplan and Meier's (1958) product-limit estimate from exact and right-censored spans. Whoever is
 * censored at the time of an event is still at risk of it. With no censoring they are the weights' shares.
 */
export function kaplanMeier(spans: readonly Span[]): Span[] {
  let atRisk = totalWeight(spans);
  let survival = 1;
  const jumps: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.lower - b.lower || (a.upper < b.upper ? -1 : 1))) {
    if (span.upper === span.lower) {
      const weight = survival * Math.min(1, span.weight / atRisk);
      jumps.push({ ...span, weight });
      survival -= weight;
    }
    atRisk -= span.weight;
  }
  return jumps;
}

const TURNBULL_STEPS = 2000;
const TURNBULL_WORK = 3e7;

/**
 * Turnbull's (1976) estimate for any censoring: the innermost intervals, with masses from his self-consistency
 * iteration. A span covers a run of those intervals, so prefix sums make each step linear in the spans.
 */
export function turnbull(spans: readonly Span[]): Span[] {
  // At one value, an exact span opens, then spans close, then censored spans open.
  const ends = spans
    .flatMap(({ lower, upper }, span) => [
      { at: lower, order: lower === upper ? 0 : 2, span },
      { at: upper, order: 1, span },
    ])
    .sort((a, b) => a.at - b.at || a.order - b.order);
  const inner: { lower: number; upper: number }[] = [];
  const [first, past] = [new Int32Array(spans.length), new Int32Array(spans.length)];
  ends.forEach(({ at, order, span }, i) => {
    if (order === 1 && ends[i - 1].order !== 1) inner.push({ lower: ends[i - 1].at, upper: at });
    (order === 1 ? past : first)[span] = inner.length;
  });

  const total = totalWeight(spans);
  const mass = new Float64Array(inner.length).fill(1 / inner.length);
  const [below, change] = [new Float64Array(inner.length + 1), new Float64Array(inner.length + 1)];
  for (let step = 0; step < Math.min(TURNBULL_STEPS, TURNBULL_WORK / spans.length); step++) {
    for (let j = 0; j < mass.length; j++) below[j + 1] = below[j] + mass[j];
    change.fill(0);
    for (let i = 0; i < spans.length; i++) {
      const pull = spans[i].weight / total / (below[past[i]] - below[first[i]]);
      change[first[i]] += pull;
      change[past[i]] -= pull;
    }
    for (let j = 0, factor = 0; j < mass.length; j++) mass[j] *= factor += change[j];
  }
  return inner.map((interval, j) => ({ ...interval, weight: mass[j] }));
}
