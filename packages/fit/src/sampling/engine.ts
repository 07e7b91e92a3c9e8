import { forgetTarget, poolTuning } from "@dsba/mcmc";
import { limits } from "../model/limits";
import { countText } from "../wording";
import { type Chains, type Crew, newChains, totalOf } from "./crew";
import { FIRST_DRAWS, FIRST_ENLARGED_ATTEMPT, chainSettings, nextStep } from "./escalation";
import type { Monitored, Progress, Run } from "./run";
import type { Settings } from "./settings";
import { findStragglers, moveStragglers } from "./stragglers";
import { type Table, joinTables, selectRows, splitTable } from "./table";
import { LARGEST_DIVERGENT_SHARE, advice, judge } from "./verdict";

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
  /** Whether `tune` should also be called while warm-up still anneals. */
  readonly tunesEarly?: boolean;
  /** A better job with the same coordinates, if the final draws show that one is needed. */
  recheck?(job: Job, draws: Table): Job | undefined;
  /** A more flexible model, if the user left room for one, and what it changes. */
  enlarge?(job: Job): { job: Job; change: string } | undefined;
}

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

/** The shares of warm-up between which pilot draws are kept. */
const PAUSES = [
  [0.3, 0.42],
  [0.5, 0.7],
  [0.75, 1],
];
const EARLY_PAUSE = [0.15, 0.22];

/** Where trajectories are short, a draw takes up to three, so that sampling outweighs storing and judging it. */
const GRADIENTS_PER_DRAW = 20;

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

function freshAttempt<Job>(chains: Chains<Job>, settings: Settings, { tunesEarly }: Strategy<Job>) {
  return {
    chains,
    pauses: tunesEarly ? -1 : 0,
    skip: chains.settings.warmup,
    thin: 1,
    draws: settings.draws ?? FIRST_DRAWS,
    dropped: 0,
  };
}

/** Samples until the draws asked for are made, or the chains converge, or the budget is spent. */
export async function runChains<Job extends object>(
  state: RunState<Job>,
  strategy: Strategy<Job>,
  crew: Crew<Job>,
  onSegment: (progress: Progress) => void,
): Promise<{ run: Run; table: Table }> {
  for (;;) {
    await warmUp(state, strategy, crew, onSegment);
    const table = await sample(state, crew, onSegment);
    const run = await assess(state, strategy, table, crew);
    if (state.settings.draws !== undefined || !goOn(state, strategy, run, table)) return { run, table };
  }
}

async function warmUp<Job extends object>(
  state: RunState<Job>,
  strategy: Strategy<Job>,
  crew: Crew<Job>,
  onSegment: (progress: Progress) => void,
): Promise<void> {
  const { chains } = state;
  const { warmup } = chains.settings;
  const report = () =>
    onSegment({
      phase: "warmup",
      done: totalOf(chains, "iteration"),
      total: warmup * chains.each.length,
      escalation: state.notes.at(-1),
    });
  for (; state.pauses < PAUSES.length; state.pauses++) {
    const [skip, until] = (PAUSES[state.pauses] ?? EARLY_PAUSE).map((share) => Math.floor(share * warmup));
    await crew.advance(chains, { skip, until, thin: 1 }, report);
    const pilot = joinTables(chains.each.flatMap(({ tables }) => tables));
    restart(chains, (await strategy.tune?.(chains.job, pilot, until === warmup)) ?? chains.job);
    const parts = chains.each.map(({ progress }) => progress.parts);
    parts[0].forEach((_, part) => poolTuning(parts.map((ofChain) => ofChain[part])));
    const { rungs } = parts[0][0];
    state.thin = Math.max(
      Math.min(Math.round(GRADIENTS_PER_DRAW / (rungs.length * rungs[0].tuning.steps)), 3),
      1,
    );
  }
}

/** Drops the draws, and moves the chains to `job` where they stand. */
function restart<Job>(chains: Chains<Job>, job: Job): void {
  chains.job = job;
  for (const chain of chains.each) {
    chain.tables = [];
    chain.progress.parts.forEach(forgetTarget);
  }
}

async function sample<Job extends object>(
  state: RunState<Job>,
  crew: Crew<Job>,
  onSegment: (progress: Progress) => void,
): Promise<Table> {
  const { chains, skip, thin, draws } = state;
  const count = chains.each.length;
  await crew.advance(chains, { skip, thin, until: skip + thin * draws }, () =>
    onSegment({
      phase: "sampling",
      done: totalOf(chains, "iteration") - count * skip,
      total: count * thin * draws,
      escalation: state.notes.at(-1),
    }),
  );
  const table = joinTables(chains.each.flatMap(({ tables }) => tables));
  shareOut(chains, table);
  return table;
}

/** Gives each chain its part of a table that holds chain after chain. */
export function shareOut({ each }: Chains<unknown>, table: Table): void {
  splitTable(table, each.length).forEach((part, chain) => (each[chain].tables = [part]));
}

async function assess<Job extends object>(
  state: RunState<Job>,
  { simplification }: Strategy<Job>,
  table: Table,
  crew: Crew<Job>,
): Promise<Run> {
  const { settings, chains, draws, thin } = state;
  const monitored: Monitored[] = await Promise.all(
    Object.entries(table.monitored).map(async ([name, values]) => ({
      name,
      values,
      ...(await crew.diagnose(values, settings.chains)),
    })),
  );
  const verdict = judge(monitored);
  const transitions = settings.chains * draws * thin;
  const divergences = totalOf(chains, "divergences") - state.dropped;
  const notes = [...state.notes];
  if (!verdict.converged) notes.push(advice(verdict, settings.draws !== undefined, simplification));
  if (divergences >= LARGEST_DIVERGENT_SHARE * transitions) {
    notes.push(
      `${((100 * divergences) / transitions).toFixed(1)}% of transitions diverged, so the chains may have missed the sharpest part of the posterior.`,
    );
  }
  return {
    seed: settings.seed,
    chains: settings.chains,
    warmup: chains.settings.warmup,
    draws,
    converged: verdict.converged,
    monitored,
    transitions,
    divergences,
    gradients: state.earlier.gradients + totalOf(chains, "gradients"),
    notes,
    state: {
      ...state,
      chains: { ...chains, each: chains.each.map(({ progress }) => ({ progress, tables: [] })) },
    },
  };
}

/** Sets up the next round of a run that has no set length, or says that there is none. */
function goOn<Job>(state: RunState<Job>, strategy: Strategy<Job>, run: Run, table: Table): boolean {
  const { chains, settings } = state;
  const work = totalOf(chains, "gradients") * strategy.cost(chains.job) * 1e-6;
  const { logLikelihood } = table.monitored;
  const stragglers = logLikelihood ? findStragglers(logLikelihood, settings.chains) : [];
  const step = nextStep({
    attempt: state.attempt,
    jumpsUnused: Boolean(strategy.canJump) && !chains.settings.jumping,
    verdict: judge(run.monitored),
    divergentShare: run.divergences / run.transitions,
    stragglers: stragglers.length,
    iterations: state.thin * state.draws,
    affordable: ((settings.budget - state.earlier.work - work) / work) * chains.each[0].progress.iteration,
  });

  const dropDraws = (job: Job) => {
    restart(chains, job);
    state.skip = chains.each[0].progress.iteration;
    state.dropped = totalOf(chains, "divergences");
  };
  switch (step.action) {
    case "give up":
      return false;
    case "finish": {
      const job = strategy.recheck?.(chains.job, table);
      if (job) dropDraws(job);
      return job !== undefined;
    }
    case "shorten steps":
      for (const { tuning } of chains.each.flatMap(({ progress }) =>
        progress.parts.flatMap(({ rungs }) => rungs),
      )) {
        tuning.stepSize *= 0.7;
        tuning.steps /= 0.7;
      }
      dropDraws(chains.job);
      return true;
    case "move stragglers":
      moveStragglers(chains, stragglers);
      state.notes.push(
        `${countText(stragglers.length, "chain")} settled on a far worse fit than the others, so sampling went on from theirs.`,
      );
      dropDraws(chains.job);
      return true;
    case "extend":
      while (step.iterations > state.thin * limits.automaticDraws) thinByHalf(state);
      state.draws = 4 * Math.ceil(step.iterations / state.thin / 4);
      return true;
    case "jump":
    case "escalate":
      state.earlier = { work: state.earlier.work + work, gradients: run.gradients };
      startAgain(state, strategy, step.action === "escalate");
      return true;
  }
}

/** Replaces the chains by new ones, which jump if they can, and are those of the next attempt if `escalates`. */
function startAgain<Job>(state: RunState<Job>, strategy: Strategy<Job>, escalates: boolean): void {
  const { chains, settings } = state;
  if (escalates) state.attempt++;
  const larger =
    escalates && state.attempt >= FIRST_ENLARGED_ATTEMPT ? strategy.enlarge?.(chains.job) : undefined;
  const next = chainSettings(settings, strategy, state.attempt, strategy.canJump);
  const means = [
    next.jumping && "jumps between modes",
    next.tempering && `parallel tempering over ${next.tempering.rungs} temperatures`,
  ];
  const changes = [larger?.change, `with ${means.filter(Boolean).join(" and ")}`];
  state.notes = [
    `The chains disagreed at first, so they were started again ${changes.filter(Boolean).join(" ")}.`,
  ];
  const restarted = newChains(
    larger?.job ?? chains.job,
    next,
    settings.chains,
    settings.seed,
    state.attempt * settings.chains,
  );
  Object.assign(state, freshAttempt(restarted, settings, strategy));
}

function thinByHalf(state: RunState<unknown>): void {
  state.thin *= 2;
  for (const chain of state.chains.each) {
    const table = joinTables(chain.tables);
    chain.tables = [
      selectRows(
        table,
        Array.from({ length: table.rows >> 1 }, (_, row) => 2 * row + 1),
      ),
    ];
  }
}
