/** One tempered chain's output: its rungs' powers, descending, and their log-likelihoods, one row an iteration. */
export interface LadderDraws {
  readonly powers: ArrayLike<number>;
  readonly logLikelihood: Float64Array;
}

/** Each chain is cut into this many batches for the standard error. */
const BATCHES = 8;

/**
 * log Z(first power) − log Z(last power), where Z(β) = ∫ prior·likelihood^β: the log evidence, for a ladder from 1
 * to 0. Each pair of neighbours, a gap δ apart, is joined by the geometric bridge of Meng and Wong (1996),
 * E_hot[e^(δℓ/2)] / E_cold[e^(−δℓ/2)]. The standard error is from batch means, by the delta method.
 */
export function logEvidenceRatio(chains: readonly LadderDraws[]): { estimate: number; se: number } {
  const batches = chains.flatMap(({ powers, logLikelihood }) => {
    const rungs = powers.length;
    const length = Math.floor(logLikelihood.length / rungs / BATCHES);
    const totals = new Float64Array(BATCHES);
    const addLogMean = (rung: number, exponent: number, sign: number) => {
      const terms = Float64Array.from(
        { length: BATCHES * length },
        (_, i) => exponent * logLikelihood[i * rungs + rung],
      );
      const top = terms.reduce((largest, term) => Math.max(largest, term), -Infinity);
      const sums = new Float64Array(BATCHES);
      terms.forEach((term, i) => (sums[Math.floor(i / length)] += Math.exp(term - top) / length));
      const mean = average(sums);
      sums.forEach((sum, batch) => (totals[batch] += sign * (top + Math.log(mean) + sum / mean - 1)));
    };
    for (let rung = 0; rung < rungs - 1; rung++) {
      const half = (powers[rung] - powers[rung + 1]) / 2;
      addLogMean(rung + 1, half, 1);
      addLogMean(rung, -half, -1);
    }
    return [...totals];
  });
  const estimate = average(batches);
  return {
    estimate,
    se: Math.sqrt(average(batches.map((value) => (value - estimate) ** 2)) / (batches.length - 1)),
  };
}

function average(values: Float64Array | number[]): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum / values.length;
}
