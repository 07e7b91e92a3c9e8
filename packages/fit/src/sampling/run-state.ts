import { forgetTarget } from "@dsba/mcmc";
import { type Chains, newChains } from "./crew";
import { FIRST_DRAWS, chainSettings } from "./escalation";
import type { Settings } from "./settings";
import type { Strategy } from "./strategy";

/** A run at any moment. It is plain data, and a run that goes on from a copy gives the same draws. */
export interface RunState<Job> {
  settings: Settings;
  chains: Chains<Job>;
  /** How many times tempering has been started or made hotter, and the work and gradients spent on earlier chains. */
  attempt: number;
  earlier: { work: number; gradients: number };
  /** How many of the warm-up's pauses have been passed, or −1 before an early one. */
  pauses: number;
  /** Draws are every `thin`-th iteration after `skip`, until each chain has `draws`. */
  skip: number;
  thin: number;
  draws: number;
  /** Divergences before `skip`. */
  dropped: number;
  notes: string[];
}

export function newRun<Job>(job: Job, strategy: Strategy<Job>, settings: Settings): RunState<Job> {
  const chains = newChains(job, chainSettings(settings, strategy, 0), settings.chains, settings.seed, 0);
  return {
    settings,
    ...freshAttempt(chains, settings, strategy),
    attempt: 0,
    earlier: { work: 0, gradients: 0 },
    notes: [],
  };
}

export function freshAttempt<Job>(chains: Chains<Job>, settings: Settings, { tuneEarly }: Strategy<Job>) {
  return {
    chains,
    pauses: tuneEarly ? -1 : 0,
    skip: chains.settings.warmup,
    thin: 1,
    draws: settings.draws ?? FIRST_DRAWS,
    dropped: 0,
  };
}

/** Drops the draws, and moves the chains to `job` where they stand. */
export function restart<Job>(chains: Chains<Job>, job: Job): void {
  chains.job = job;
  for (const chain of chains.each) {
    chain.tables = [];
    chain.progress.parts.forEach(forgetTarget);
  }
}
