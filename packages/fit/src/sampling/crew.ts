import { platform } from "#threads";
import type { ChainSettings, Diagnosis } from "@dsba/mcmc";
import { createRandom } from "@dsba/random";
import { type LoadedExtensions, loadExtensions } from "../model/extensions";
import type { WorkerScript } from "../threads/platform";
import { type Pool, callingThreadPool, servePool, workerPool } from "../threads/pool";
import {
  type ChainProgress,
  type ModelBuilder,
  type SegmentResult,
  type Stretch,
  type Task,
  type TaskResult,
  taskPerformer,
} from "./segment";
import type { Table } from "./table";

/** A family of models: how a job becomes one, and the script that calls {@link serveChains} with that. */
export interface ModelFamily<Job> {
  readonly build: ModelBuilder<Job>;
  readonly worker: WorkerScript;
}

/** Chains on one job, with the draws that each has kept. It is plain data, and whole between any two segments. */
export interface Chains<Job> {
  job: Job;
  readonly settings: ChainSettings;
  readonly each: { progress: ChainProgress; tables: Table[] }[];
}

/** `count` chains that have not begun, on the streams of `seed` from `firstStream` on. */
export function newChains<Job>(
  job: Job,
  settings: ChainSettings,
  count: number,
  seed: number,
  firstStream: number,
): Chains<Job> {
  const each = Array.from({ length: count }, (_, chain) => ({
    progress: {
      random: createRandom(seed, firstStream + chain).save(),
      parts: [],
      iteration: 0,
      gradients: 0,
      divergences: 0,
    },
    tables: [],
  }));
  return { job, settings, each };
}

export const totalOf = ({ each }: Chains<unknown>, key: "iteration" | "gradients" | "divergences"): number =>
  each.reduce((sum, { progress }) => sum + progress[key], 0);

/** The body of a worker script. */
export function serveChains<Job>(build: ModelBuilder<Job>): void {
  servePool(taskPerformer(build, (references) => loadExtensions(references ?? {})));
}

/** The threads of one call. */
export class Crew<Job extends object> {
  private readonly jobIds = new WeakMap<Job, number>();
  private jobs = 0;

  private constructor(
    private readonly pool: Pool<Task<Job>, TaskResult>,
    private readonly extensions: LoadedExtensions,
  ) {}

  /**
   * Runs `work` with up to `threads` workers, and no more than `chains`. All have gone when it settles. An abort
   * rejects whatever `work` is waiting for. With one thread, or code that no worker can load, chains run here.
   */
  static async run<Job extends object, Result>(
    family: ModelFamily<Job>,
    extensions: LoadedExtensions,
    {
      chains,
      threads = platform.cores(),
      signal,
    }: { chains: number; threads?: number; signal?: AbortSignal },
    work: (crew: Crew<Job>) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const workers = extensions.references ? Math.min(threads, chains) : 1;
    const pool =
      workers > 1
        ? workerPool<Task<Job>, TaskResult>(family.worker, workers)
        : callingThreadPool(taskPerformer(family.build, async () => extensions));
    const abort = () => pool.close(signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      return await work(new Crew(pool, extensions));
    } finally {
      signal?.removeEventListener("abort", abort);
      await pool.close();
    }
  }

  get threads(): number {
    return this.pool.threads;
  }

  /** Brings every chain to the end of `stretch`, calling `onSegment` as they go. */
  async advance(chains: Chains<Job>, stretch: Stretch, onSegment: () => void): Promise<void> {
    const { job, settings } = chains;
    const jobId = this.jobIds.get(job) ?? this.jobs++;
    this.jobIds.set(job, jobId);
    const task = { ...stretch, job, jobId, settings, references: this.extensions.references };
    await Promise.all(
      chains.each.map(async (chain) => {
        while (chain.progress.iteration < stretch.until) {
          const result = (await this.pool.run({
            ...task,
            chain: structuredClone(chain.progress),
          })) as SegmentResult;
          chain.progress = result.chain;
          if (result.table) chain.tables.push(result.table);
          onSegment();
        }
      }),
    );
  }

  diagnose(values: Float64Array, chains: number): Promise<Diagnosis> {
    return this.pool.run({ values, chains }) as Promise<Diagnosis>;
  }
}
