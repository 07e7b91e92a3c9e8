/** What a fit remembers about its sample, in the data's own units. */
export interface DataDescription {
  /** How many observations were used, censored ones included and frequencies expanded. 0 for a prior. */
  readonly observations: number;
  /** Rows left out because a value, frequency or weight was missing. */
  readonly skipped: number;
  readonly censored: number;
  /** The total of all counts in the likelihood: Kish's size with survey weights, else `observations`. */
  readonly effectiveSize: number;
  readonly weighted: boolean;
  /**
   * Weighted moments and range of the whole sample, point masses included. A censored observation stands at
   * its midpoint, or at its finite end. With no data they are all 0.
   */
  readonly mean: number;
  readonly sd: number;
  readonly min: number;
  readonly max: number;
  /** The nine deciles of what is not a point mass, strictly inside the support. They may repeat. */
  readonly deciles: readonly number[];
  /** The rounding step, or 0 for exact values. */
  readonly resolution: number;
  /** A hash of the values and their weights that does not depend on their order. */
  readonly fingerprint: string;
  /** What the values are, such as a column's name. */
  readonly label?: string;
}
