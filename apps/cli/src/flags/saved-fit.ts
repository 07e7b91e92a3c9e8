import type { Command } from "commander";

export interface SavedFitFlags {
  readonly group?: string;
}

export const GROUP = ["--group <name>", "use one group of a fit made with --by"] as const;

/** Starts a command that reads one saved fit. */
export function savedFitCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument("<fit>", "a file saved by dsba fit --out")
    .option(...GROUP);
}
