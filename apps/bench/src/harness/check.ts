/** What the command line tells a check. */
export interface Context {
  /** The folder of real data sets, which `readColumn` and `dataFile` look in. */
  readonly data?: string;
  /** A short run that only shows that the check works. Its figures mean little, and are not saved. */
  readonly quick: boolean;
  /** Run the peers again, even if their results are cached. */
  readonly fresh: boolean;
}

/** One independent piece of a check. It may run in another process, so its result is plain data. */
export interface Case<Result> {
  /** What `--only` matches. */
  readonly name: string;
  measure(): Promise<Result>;
}

export interface Table {
  /** A paragraph that says what the figures are. */
  readonly caption: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export interface Target {
  /** What should hold, and what was found. */
  readonly claim: string;
  readonly met: boolean;
}

export interface Report {
  readonly tables: readonly Table[];
  /** The command fails if any is missed. */
  readonly targets: readonly Target[];
}

export interface Check<Result = unknown> {
  /** One line for `--help`. */
  readonly summary: string;
  /** True if it measures time, so that its cases never run side by side. */
  readonly timed?: boolean;
  /** Must be cheap, and the same in every process. */
  cases(context: Context): Case<Result>[];
  /** Gets the results in the order of the cases. With `--only` it gets some of them. */
  report(results: Result[], context: Context): Report;
}

/** A fault of the command line or the machine, such as a missing data file, and not of the product. */
export class SetupError extends Error {}
