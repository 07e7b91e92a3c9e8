import type { Command } from "commander";
import { level, number, wholeNumber } from "./values";

export interface SamplingFlags {
  readonly seed?: number;
  readonly chains?: number;
  readonly threads?: number;
  readonly warmup?: number;
  readonly draws?: number;
  readonly budget?: number;
}

export interface SummaryFlags {
  readonly json?: boolean;
  readonly level?: number;
}

export interface RunFlags extends SamplingFlags, SummaryFlags {
  readonly out?: string;
}

export const THREADS = [
  "--threads <n>",
  "by default one a chain, up to the number of cores; it never changes the draws",
  wholeNumber,
] as const;
export const LEVEL = ["--level <p>", "the probability of credible intervals (0.95)", level] as const;

export function addSummaryFlags(command: Command): Command {
  return command.option("--json", "print the summary as JSON").option(...LEVEL);
}

/** What every command that fits a model takes. It adds them last, since it opens the group of --help. */
export function addRunFlags(command: Command): Command {
  command
    .optionsGroup("Sampling:")
    .option(
      "--seed <n>",
      "repeats a run exactly; by default a fresh one, which the summary shows",
      wholeNumber,
    )
    .option(
      "--draws <n>",
      "draws a chain, up to 1,000,000; by default as many as it takes to converge",
      wholeNumber,
    )
    .option("--chains <n>", "independent chains, up to 64 (4)", wholeNumber)
    .option("--warmup <n>", "warm-up iterations a chain", wholeNumber)
    .option(
      "--budget <seconds>",
      "without --draws, give up after about this much processor time (300)",
      number,
    )
    .option(...THREADS)
    .optionsGroup("Output:")
    .option("-o, --out <file>", "save the fit for the other commands, and checkpoint a long run");
  return addSummaryFlags(command);
}
