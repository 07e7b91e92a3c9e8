import type { MixtureDistribution } from "../posterior/distribution";

/** How to sample. None of these changes the posterior, and `threads` does not change the draws. */
export interface SamplingOptions {
  /** By default a fresh one, which the summary reports. */
  seed?: number;
  /** 4 by default. */
  chains?: number;
  /** By default one a chain, up to the number of cores. With 1, chains run in the calling thread. */
  threads?: number;
  /** Warm-up iterations a chain. */
  warmup?: number;
  /** Draws a chain. Without it, sampling goes on until the chains converge or the budget is spent. */
  draws?: number;
  /**
   * The most work to spend on converging when `draws` is not given; 300 by default. A unit is about a CPU second,
   * but it is counted in gradients, so a seed stays reproducible.
   */
  budget?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called every few seconds of a long run, and when `signal` aborts, with a file that `resume` continues. */
  onCheckpoint?: (bytes: Uint8Array) => void;
}

export interface Progress {
  readonly phase: "warmup" | "sampling" | "evidence";
  /** Iterations done and planned in this phase, over all chains. The plan grows until convergence. */
  readonly done: number;
  readonly total: number;
  /** What the sampler changed because chains disagreed, if anything. */
  readonly escalation?: string;
  /** The mixture so far, from a few hundred recent draws, or nothing if there are none yet. */
  readonly preview?: () => MixtureDistribution | undefined;
}

/** One quantity on which convergence is judged. */
export interface Monitored {
  readonly name: string;
  /** Chain after chain. */
  readonly values: Float64Array;
  readonly rhat: number;
  readonly essBulk: number;
  readonly essTail: number;
  readonly mcse: number;
}

/** What happened during sampling. */
export interface Run {
  readonly seed: number;
  readonly chains: number;
  readonly warmup: number;
  /** Draws a chain. */
  readonly draws: number;
  readonly converged: boolean;
  readonly monitored: readonly Monitored[];
  /** Transitions after warm-up, and those of them with an energy error above 1,000. */
  readonly transitions: number;
  readonly divergences: number;
  /** Gradient evaluations, warm-up included. */
  readonly gradients: number;
  /** Escalations, and advice if the chains did not converge. */
  readonly notes: readonly string[];
  /** Where the chains stand, for `resume`. */
  readonly state?: unknown;
}
