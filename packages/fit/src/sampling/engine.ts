import { poolTuning } from "@dsba/mcmc";
import { type Chains, type Crew, totalOf } from "./crew";
import { goOn } from "./next-round";
import type { Monitored, Progress, Run } from "./run";
import { type RunState, restart } from "./run-state";
import type { Strategy } from "./strategy";
import { type Table, joinTables, splitTable } from "./table";
import { LARGEST_DIVERGENT_SHARE, advice, judge } from "./verdict";

/** The shares of warm-up between which pilot draws are kept. */
const PAUSES = [
  [0.3, 0.42],
  [0.5, 0.7],
  [0.75, 1],
];
/** Its number is −1, because stored runs count their pauses from the first of the others. */
const EARLY_PAUSE = [0.15, 0.22];

/** Where trajectories are short, a draw takes up to three, so that sampling outweighs storing and judging it. */
const GRADIENTS_PER_DRAW = 20;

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
    const tuned =
      state.pauses < 0
        ? strategy.tuneEarly?.(chains.job, pilot)
        : await strategy.tune?.(chains.job, pilot, until === warmup);
    restart(chains, tuned ?? chains.job);
    const parts = chains.each.map(({ progress }) => progress.parts);
    parts[0].forEach((_, part) => poolTuning(parts.map((ofChain) => ofChain[part])));
    const { rungs } = parts[0][0];
    state.thin = Math.max(
      Math.min(Math.round(GRADIENTS_PER_DRAW / (rungs.length * rungs[0].tuning.steps)), 3),
      1,
    );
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
