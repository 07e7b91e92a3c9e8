import { limits } from "../model/limits";
import { countText } from "../wording";
import { newChains, totalOf } from "./crew";
import { FIRST_ENLARGED_ATTEMPT, chainSettings, nextStep } from "./escalation";
import type { Run } from "./run";
import { type RunState, freshAttempt, restart } from "./run-state";
import { findStragglers, moveStragglers } from "./stragglers";
import type { Strategy } from "./strategy";
import { type Table, joinTables, selectRows } from "./table";
import { judge } from "./verdict";

/** Sets up the next round of a run that has no set length, or says that there is none. */
export function goOn<Job>(state: RunState<Job>, strategy: Strategy<Job>, run: Run, table: Table): boolean {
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
    warmup: chains.settings.warmup,
    thin: state.thin,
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
