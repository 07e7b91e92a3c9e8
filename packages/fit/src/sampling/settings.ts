import { freshSeed } from "@dsba/random";
import { InputError } from "@dsba/sba-core";
import { limits, memoryInWords } from "../model/limits";
import type { SamplingOptions } from "./run";

/** The sampling options that decide the draws. */
export interface Settings {
  readonly seed: number;
  readonly chains: number;
  readonly warmup?: number;
  readonly draws?: number;
  readonly budget: number;
}

/** Those that do not. */
export type Controls = Pick<SamplingOptions, "threads" | "signal" | "onProgress" | "onCheckpoint">;

function checkWhole(name: string, value: number | undefined, least: number, most: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return;
  throw new InputError(
    `${name} is ${String(value)}; give a whole number from ${least} to ${most.toLocaleString("en")}`,
    name,
  );
}

/** Checks the sampling options and parts them from the others. */
export function splitSampling<Options extends SamplingOptions>(options: Options) {
  const {
    seed = freshSeed(),
    chains = 4,
    warmup,
    draws,
    budget = 300,
    threads,
    signal,
    onProgress,
    onCheckpoint,
    ...rest
  } = options;
  checkWhole("seed", seed, 0, Number.MAX_SAFE_INTEGER);
  checkWhole("warmup", warmup, 20, limits.iterations);
  checkWhole("threads", threads, 1, limits.threads);
  if (!(typeof budget === "number" && budget > 0))
    throw new InputError(`budget is ${String(budget)}; give a number above 0`, "budget");
  const settings: Settings = { seed, chains, warmup, draws, budget };
  const controls: Controls = { threads, signal, onProgress, onCheckpoint };
  return { settings, controls, rest };
}

/** Refuses a run past the limits, with the memory that its draws, at `width` numbers each, would need. */
export function checkSize({ chains, draws, warmup = 0 }: Settings, width: number): void {
  // The pieces and the joined table are held at once, and so are the table and its file.
  const bytes = 2 * 8 * width * chains * Math.max(draws ?? limits.automaticDraws, 0.3 * warmup);
  const refuse = (what: string, name: string) =>
    new InputError(`${what}: the draws would need ${memoryInWords(bytes)}; ask for fewer`, name);
  if (chains > limits.chains)
    throw refuse(`${chains} chains are over the limit of ${limits.chains}`, "chains");
  if (draws !== undefined && draws > limits.iterations) {
    throw refuse(
      `${draws} draws are over the limit of ${limits.iterations.toLocaleString("en")} a chain`,
      "draws",
    );
  }
  checkWhole("chains", chains, 1, limits.chains);
  checkWhole("draws", draws, 1, limits.iterations);
  if (bytes > limits.drawBytes)
    throw refuse(
      `${chains} chains of this length are over the limit of ${limits.drawBytes / 1e9} GB`,
      "draws",
    );
}
