import type { Kernel } from "@dsba/kernels";
import { MixtureDistribution } from "../posterior/distribution";
import { mixturesOf } from "../posterior/mixtures";
import { Posterior } from "../posterior/posterior";
import type { Crew } from "../sampling/crew";
import { componentsAt } from "../model/structure";
import { runChains } from "../sampling/engine";
import { type RunState, newRun } from "../sampling/run-state";
import { mixtureDraws } from "../sampling/mixture-table";
import type { Progress } from "../sampling/run";
import { type Settings, checkSize } from "../sampling/settings";
import { joinTables } from "../sampling/table";
import { PROBABILITY_SE, estimateEvidence } from "./evidence";
import { type DensityJob, depthsOf } from "./job";
import { DensityStrategy, type DensityTask, MERGING_LIMIT } from "./strategy";

/** A density fit under way: what a checkpoint holds. */
export interface DensityRun extends DensityTask {
  state?: RunState<DensityJob>;
  readonly settings: Settings;
}

/** Refuses a run whose draws would not fit in memory. */
export function checkDensitySize({ problem: { model }, settings }: DensityRun): void {
  checkSize(settings, 3 * componentsAt(model, Math.max(...depthsOf(model))) + model.piles.length + 13);
}

/** Samples a density to its end, keeping `fitting.state` current. */
export async function sampleDensity(
  fitting: DensityRun,
  kernel: Kernel,
  crew: Crew<DensityJob>,
  onSegment: (progress: Progress) => void,
): Promise<Posterior> {
  const { problem, settings } = fitting;
  const strategy = new DensityStrategy(fitting, kernel, (request) =>
    estimateEvidence({ ...request, settings }, crew, onSegment),
  );
  const state = (fitting.state ??= newRun(strategy.firstJob(), strategy, settings));
  const preview = () => {
    const recent = state.chains.each.flatMap(({ tables }) => tables.slice(-2));
    return recent.length > 0
      ? new MixtureDistribution(mixturesOf(problem, kernel, mixtureDraws(joinTables(recent))))
      : undefined;
  };
  const { run, table } = await runChains(state, strategy, crew, (progress) =>
    onSegment({ ...progress, preview }),
  );

  const { job } = state.chains;
  const { model, evidence } = job;
  const merging = { cells: job.data.cells.count.length, error: strategy.mergingOf(job, table).total };
  const probabilitySe = Math.max(...(evidence?.depthProbabilitySe ?? [0]));
  const notes = [
    ...run.notes,
    merging.error > MERGING_LIMIT &&
      `Merging values into cells may shift an estimate by up to ${merging.error.toFixed(2)} of its posterior sd. Leave out --draws, or pass --no-merge.`,
    probabilitySe > PROBABILITY_SE &&
      `The depths' probabilities have standard errors of up to ${probabilitySe.toFixed(3)}. Raise --budget to sharpen them.`,
  ].filter((note) => typeof note === "string");
  return new Posterior(
    {
      ...problem,
      model,
      draws: mixtureDraws(table),
      run: { ...run, notes },
      merging,
      ...(evidence && { evidence }),
    },
    kernel,
  );
}
