/** One quantity's draws, with every chain cut in two. */
export interface SplitDraws {
  /** The half-chains, and after them the middle draw of each chain of odd length. */
  readonly values: Float64Array;
  readonly halves: number;
  /** How many values belong to a half-chain. */
  readonly kept: number;
  /** The largest value less the smallest. */
  readonly range: number;
}

/** Returns nothing for draws that no diagnostic describes: under four a chain, constant, or not all finite. */
export function splitDraws(draws: Float64Array, chains: number): SplitDraws | undefined {
  const length = draws.length / chains;
  if (!Number.isInteger(chains) || chains < 1 || !Number.isInteger(length)) {
    throw new RangeError(`${draws.length} draws do not make ${chains} chains; pass chains of equal length`);
  }
  const range = rangeOf(draws);
  if (length < 4 || range === 0 || !Number.isFinite(range)) return undefined;

  const half = Math.floor(length / 2);
  const halves = 2 * chains;
  const kept = halves * half;
  if (kept === draws.length) return { values: draws, halves, kept, range };

  const values = new Float64Array(draws.length);
  for (let k = 0; k < chains; k++) {
    const chain = draws.subarray(k * length, (k + 1) * length);
    values.set(chain.subarray(0, half), 2 * k * half);
    values.set(chain.subarray(half + 1), (2 * k + 1) * half);
    values[kept + k] = chain[half];
  }
  return { values, halves, kept, range };
}

function rangeOf(values: Float64Array): number {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) return NaN;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  return greatest - least;
}
