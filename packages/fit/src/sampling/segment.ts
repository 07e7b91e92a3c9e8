import {
  type ChainSettings,
  type ChainState,
  type Diagnosis,
  type Target,
  chainStepper,
  diagnose,
  startChain,
} from "@dsba/mcmc";
import { type Random, type RandomState, restoreRandom } from "@dsba/random";
import type { ExtensionReferences, Extensions } from "../model/extensions";
import type { Table } from "./table";

/** Where a chain stood at an iteration that is kept. */
export interface Visit {
  /** Which of the model's targets it is from. */
  readonly part: number;
  readonly position: Float64Array;
  /** On each rung of the tempering ladder; the first is the position's. */
  readonly logLikelihood: readonly number[];
}

/** What the engine needs of a model. It is built, in each thread, from a job of plain data. */
export interface ChainModel {
  /** Usually one. All are warmed up; after that each iteration advances one, drawn with `probability`. */
  readonly targets: readonly Target[];
  readonly probability?: readonly number[];
  start(part: number, random: Random): Float64Array;
  tabulate(visits: readonly Visit[]): Table;
}

export type ModelBuilder<Job> = (job: Job, extensions: Extensions) => ChainModel;

/** A chain between two segments. Where the segments end does not affect its draws. */
export interface ChainProgress {
  readonly random: RandomState;
  /** One for each target; empty before the first iteration. */
  readonly parts: readonly ChainState[];
  readonly iteration: number;
  readonly gradients: number;
  /** After warm-up. */
  readonly divergences: number;
}

/** Which iterations to run and keep: up to `until`, every `thin`-th after the first `skip`. */
export interface Stretch {
  readonly until: number;
  readonly skip: number;
  readonly thin: number;
}

export interface SegmentTask<Job> extends Stretch {
  readonly job: Job;
  /** Equal for equal jobs, so that a thread builds each model once. */
  readonly jobId: number;
  readonly references: ExtensionReferences | undefined;
  readonly settings: ChainSettings;
  readonly chain: ChainProgress;
}

export interface SegmentResult {
  readonly chain: ChainProgress;
  readonly table?: Table;
}

export interface DiagnosisTask {
  readonly values: Float64Array;
  readonly chains: number;
}

export type Task<Job> = SegmentTask<Job> | DiagnosisTask;
export type TaskResult = SegmentResult | Diagnosis;

/** A segment returns after about this long, so that progress, cancellation and checkpoints stay prompt. */
const SEGMENT_MILLISECONDS = 40;
const CACHED_MODELS = 16;

/** Returns the function that does a thread's tasks. */
export function taskPerformer<Job>(
  build: ModelBuilder<Job>,
  extensionsOf: (references: ExtensionReferences | undefined) => Promise<Extensions>,
): (task: Task<Job>) => Promise<TaskResult> {
  const runners = new Map<number, ReturnType<typeof segmentRunner>>();
  return async (task) => {
    if ("values" in task) return diagnose(task.values, task.chains);
    const runner =
      runners.get(task.jobId) ?? segmentRunner(build(task.job, await extensionsOf(task.references)));
    runners.set(task.jobId, runner);
    if (runners.size > CACHED_MODELS) runners.delete(Math.min(...runners.keys()));
    return runner(task);
  };
}

function segmentRunner(model: ChainModel): (task: SegmentTask<unknown>) => SegmentResult {
  const steppers = model.targets.map((target) => chainStepper(target));
  return ({ chain, settings, until, skip, thin }) => {
    const deadline = performance.now() + SEGMENT_MILLISECONDS;
    const random = restoreRandom(chain.random);
    const parts =
      chain.iteration > 0
        ? chain.parts
        : steppers.map((_, part) => startChain(model.start(part, random), settings));
    const visits: Visit[] = [];
    let { iteration, gradients, divergences } = chain;
    do {
      const warming = iteration < settings.warmup;
      const part = warming || !model.probability ? iteration % parts.length : pick(model.probability, random);
      if (warming) {
        for (let each = 0; each < parts.length; each++)
          gradients += steppers[each](parts[each], random).gradients;
      } else {
        const transition = steppers[part](parts[part], random);
        gradients += transition.gradients;
        if (transition.divergent) divergences++;
      }
      iteration++;
      if (iteration > skip && (iteration - skip) % thin === 0) {
        const { rungs } = parts[part];
        visits.push({
          part,
          position: rungs[0].point.position.slice(),
          logLikelihood: rungs.map(({ point }) => point.logLikelihood),
        });
      }
    } while (iteration < until && performance.now() < deadline);
    return {
      chain: { random: random.save(), parts, iteration, gradients, divergences },
      table: visits.length > 0 ? model.tabulate(visits) : undefined,
    };
  };
}

function pick(probability: readonly number[], random: Random): number {
  let left = random.uniform();
  const index = probability.findIndex((p) => (left -= p) < 0);
  return index < 0 ? probability.length - 1 : index;
}
