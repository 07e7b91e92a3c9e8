import type { Table } from "./table";

/** What the engine may ask of a model between stretches of sampling, in the calling thread. */
export interface Strategy<Job> {
  /** The sample's size, which sets how warm-up anneals and how hot tempering goes. */
  readonly observations: number;
  /** The fewest observations that the likelihood should be worth while warm-up anneals it. */
  readonly leastAnnealed?: number;
  /** How a user could simplify the model if it does not converge, in place of the advice for a density. */
  readonly simplification?: string;
  /** Whether its targets have jumps. */
  readonly canJump?: boolean;
  /** About the microseconds that one gradient takes. It must depend on the job alone. */
  cost(job: Job): number;
  /** A better job with the same coordinates, given pilot draws from warm-up; the last are from its end. */
  tune?(job: Job, pilot: Table, warmupEnded: boolean): Job | Promise<Job>;
  /** The same, at one more pause, while warm-up still anneals. */
  tuneEarly?(job: Job, pilot: Table): Job;
  /** A better job with the same coordinates, if the final draws show that one is needed. */
  recheck?(job: Job, draws: Table): Job | undefined;
  /** A more flexible model, if the user left room for one, and what it changes. */
  enlarge?(job: Job): { job: Job; change: string } | undefined;
}
