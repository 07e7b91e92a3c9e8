import { existsSync, rmSync } from "node:fs";
import type { RunFlags } from "../flags/run";
import { commandLine } from "../output/shell";
import { readFitFile } from "../results/fit-file";
import { run, sidecarOf } from "./run";

export async function resume(path: string, flags: RunFlags): Promise<void> {
  const { draws, threads, out = path } = flags;
  const sidecar = sidecarOf(path);
  const interrupted = existsSync(sidecar);
  const saved = await readFitFile(interrupted ? sidecar : path);
  const { by, skipped }: Record<string, unknown> = Object(saved.file.content);
  const extension = draws === undefined ? "" : ` && ${commandLine(process.argv.slice(2))}`;
  await run({
    flags: { ...flags, out },
    inputs: [],
    fields: { command: saved.command && saved.command + extension, by, skipped },
    sample: async (control) => ({ result: await saved.kind.resume(saved, { draws, threads, ...control }) }),
  });
  if (interrupted && out !== sidecar) rmSync(sidecar, { force: true });
}
