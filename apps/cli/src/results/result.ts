import type {
  Comparable,
  DrawsTable,
  DrawsTableOptions,
  EstimateOptions,
  FitFile,
  MixtureDistribution,
  Posterior,
  Run,
  SamplingOptions,
} from "@dsba/fit";
import type { Subject } from "@dsba/plot";
import type { RegressionPosterior } from "@dsba/regression";

export type Level = Pick<EstimateOptions, "level">;

/** What a run needs in order to be watched, interrupted and continued. */
export type RunControl = Pick<SamplingOptions, "signal" | "onProgress" | "onCheckpoint">;

export type ResumeOptions = RunControl & Pick<SamplingOptions, "draws" | "threads">;

/** A finished fit of any kind, as the commands use it. What a kind cannot answer throws a `Stop`. */
export interface Result {
  /** Why the fit cannot be relied on as it stands, or undefined if it can. */
  readonly warning: string | undefined;
  file(): FitFile & { readonly content: object };
  summary(options: Level): object;
  summaryLines(options: Level): string[];
  /** One of the groups of a fit made with --by. */
  group(name: string): Result;
  /** What `predict` describes: one distribution, or one for each group. */
  distributions(): MixtureDistribution | ReadonlyMap<string, MixtureDistribution>;
  draws(options: DrawsTableOptions): { table: DrawsTable; run: Pick<Run, "seed" | "warmup"> };
  comparable(): Comparable;
  /** What `report` and `plot` draw. */
  subject(): Subject;
  /** The density fit that `sample` and `score` use. */
  posterior(): Posterior;
  /** What `predict` asks about new rows and groups, if the fit is a regression. */
  readonly regression?: RegressionPosterior;
}

/** How one kind of fit file is opened and continued. */
export interface Kind {
  open(content: unknown): Result;
  /** Continues a finished fit or its checkpoint, given as the file's bytes and as what they hold. */
  resume(saved: { bytes: Uint8Array; file: FitFile }, options: ResumeOptions): Promise<Result>;
}
