import * as v from "valibot";
import { encodeFit } from "../file/container";
import { damaged } from "../file/damaged";
import { InputError } from "@dsba/sba-core";
import { limits } from "../model/limits";
import { shareOut } from "./engine";
import type { RunState } from "./run-state";
import type { Progress, Run } from "./run";
import type { Controls } from "./settings";
import type { Table } from "./table";

/** The `kind` of the file that holds an unfinished fit of kind `kind`. */
export const checkpointKind = (kind: string): string => `${kind} checkpoint`;

const SHORTEST_INTERVAL = 1000;
/** Checkpoints take at most one part in this many of the time. */
const TIME_SHARE = 40;

/**
 * Runs `work`, giving it the function to call between segments. That reports progress and, every so often and
 * on an abort, hands `onCheckpoint` a file of `content`, which holds the live state of the run.
 */
export async function withCheckpoints<Result>(
  kind: string,
  content: unknown,
  { signal, onProgress, onCheckpoint }: Controls,
  work: (onSegment: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  let due = performance.now() + SHORTEST_INTERVAL;
  const save = () => {
    const start = performance.now();
    onCheckpoint?.(encodeFit(checkpointKind(kind), content));
    const end = performance.now();
    due = end + Math.max(SHORTEST_INTERVAL, TIME_SHARE * (end - start));
  };
  try {
    return await work((progress) => {
      onProgress?.(progress);
      if (performance.now() >= due) save();
    });
  } catch (error) {
    if (signal?.aborted) save();
    throw error;
  }
}

/** A stored run, to be continued to `draws` a chain, or as it was going. */
export function continuedRun<Job>(stored: unknown, draws: number | undefined): RunState<Job> {
  const count = (least: number, most = Number.MAX_SAFE_INTEGER) =>
    v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
  const progress = v.object({
    random: v.instance(Uint32Array),
    parts: v.array(v.object({})),
    iteration: count(0),
  });
  const schema = v.object({
    settings: v.object({ seed: count(0), chains: count(1, limits.chains), budget: v.number() }),
    chains: v.object({
      job: v.object({}),
      each: v.array(v.object({ progress, tables: v.array(v.object({ rows: count(1) })) })),
    }),
    skip: count(0),
    thin: count(1),
    draws: count(1, limits.iterations),
    notes: v.array(v.string()),
  });
  if (!v.is(schema, stored)) throw damaged("the state of its chains is missing or not valid");
  const state = stored as unknown as RunState<Job>;
  if (draws === undefined) return state;

  const made = Math.max(
    ...state.chains.each.map(({ progress }) => Math.floor((progress.iteration - state.skip) / state.thin)),
  );
  if (draws < made)
    throw new InputError(`the fit already has ${made} draws a chain; ask for that many or more`, "draws");
  return { ...state, settings: { ...state.settings, draws }, draws };
}

/** The same for a finished run, whose state leaves its draws to the fit's own record. */
export function reopenedRun<Job>(
  run: Run,
  columns: Table["columns"],
  draws: number | undefined,
): RunState<Job> {
  const state = continuedRun<Job>(run.state, draws);
  const monitored = Object.fromEntries(run.monitored.map(({ name, values }) => [name, values]));
  shareOut(state.chains, { rows: run.chains * run.draws, monitored, columns });
  return state;
}
