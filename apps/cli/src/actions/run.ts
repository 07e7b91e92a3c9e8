import { existsSync, rmSync } from "node:fs";
import { constants } from "node:os";
import { decodeFit } from "@dsba/fit";
import { freshSeed } from "@dsba/random";
import { EXIT, Stop, tell } from "../failure";
import type { RunFlags, SamplingFlags, SummaryFlags } from "../flags/run";
import { Destination, type Inputs } from "../output/destination";
import { json, print, printLines } from "../output/print";
import { commandLine } from "../output/shell";
import { annotated } from "../results/fit-file";
import type { Result, RunControl } from "../results/result";
import { ProgressBar } from "../terminal/progress";

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface RunPlan {
  readonly flags: RunFlags;
  readonly inputs: Inputs;
  /** Kept in the fit file and in checkpoints: the `command` that reproduces it, and any that `sample` adds. */
  readonly fields: object;
  /** Reads the input and samples. The notes are for standard error. */
  sample(control: RunControl): Promise<{ result: Result; notes?: readonly string[] }>;
}

/** Where a run checkpoints when `out` holds an earlier fit. */
export function sidecarOf(out: string): string {
  return `${out}.checkpoint`;
}

/** The library's sampling options and the command that repeats this run, with a fresh seed if none was given. */
export function seeded({ seed, chains, threads, warmup, draws, budget }: SamplingFlags) {
  const fresh = freshSeed();
  const words = process.argv.slice(2);
  if (seed === undefined)
    words.splice(words.includes("--") ? words.indexOf("--") : words.length, 0, "--seed", String(fresh));
  return {
    sampling: { seed: seed ?? fresh, chains, threads, warmup, draws, budget },
    command: commandLine(words),
  };
}

export function printSummary(result: Result, { json: asJson, level }: SummaryFlags): Promise<void> {
  return asJson ? print([json(result.summary({ level }))]) : printLines(result.summaryLines({ level }));
}

/** The fit file of a run and its checkpoints, both checked before any work is done. */
class RunFiles {
  private readonly fit: Destination;
  private readonly checkpoints: Destination | undefined;
  checkpointed = false;

  constructor(
    readonly out: string,
    inputs: Inputs,
    private readonly fields: object,
  ) {
    this.fit = new Destination(out, inputs);
    if (this.fit.found === "stream") return;
    const sidecar = new Destination(sidecarOf(out), inputs);
    this.checkpoints = this.fit.found === "file" ? sidecar : this.fit;
  }

  checkpoint(bytes: Uint8Array): void {
    if (!this.checkpoints) return;
    this.write(this.checkpoints, annotated(decodeFit(bytes), this.fields));
    this.checkpointed = true;
  }

  save(result: Result): void {
    this.write(this.fit, annotated(result.file(), this.fields));
  }

  private write(destination: Destination, bytes: Uint8Array): void {
    destination.write([bytes]);
    // Resuming prefers the sidecar, so none may be left that is older than the file.
    if (destination === this.fit && this.checkpoints) rmSync(sidecarOf(this.out), { force: true });
  }
}

function interruption(files: RunFiles | undefined): string {
  if (files?.checkpointed) return `interrupted; continue with: ${commandLine(["resume", files.out])}`;
  if (files && existsSync(files.out)) return `interrupted before a checkpoint; ${files.out} is unchanged`;
  return `interrupted, and nothing was saved${files ? "" : "; with --out a run can be resumed"}`;
}

/** Runs a fit of any kind, with its progress bar, checkpoints and Ctrl-C; then saves and prints it. */
export async function run({ flags, inputs, fields, sample }: RunPlan): Promise<void> {
  const files = flags.out === undefined ? undefined : new RunFiles(flags.out, inputs, fields);
  const bar = new ProgressBar();
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  let listening = false;
  const stopListening = () => INTERRUPTS.forEach((name) => process.off(name, interrupt));
  function interrupt(name: NodeJS.Signals) {
    // A second Ctrl-C ends the process at once.
    stopListening();
    received = name;
    controller.abort();
  }

  const { result, notes = [] } = await sample({
    signal: controller.signal,
    onCheckpoint: files && ((bytes) => files.checkpoint(bytes)),
    onProgress(progress) {
      // Until sampling starts there is nothing to save, and a signal does what it usually does.
      if (!listening) INTERRUPTS.forEach((name) => process.on(name, interrupt));
      listening = true;
      bar.show(progress);
    },
  })
    .catch((error: unknown) => {
      if (!received || error !== controller.signal.reason) throw error;
      throw new Stop(interruption(files), 128 + constants.signals[received]);
    })
    .finally(() => bar.clear());

  files?.save(result);
  stopListening();
  notes.forEach((note) => tell(note));
  await printSummary(result, flags);
  if (result.warning === undefined) return;
  tell(result.warning);
  process.exitCode = EXIT.notConverged;
}
