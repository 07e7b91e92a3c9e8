import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A path inside this app. The bundle runs from `dist`. */
export const appPath = (...parts: string[]): string =>
  join(fileURLToPath(new URL("..", import.meta.url)), ...parts);

/** The same, with its folder created. */
export function outputPath(...parts: string[]): string {
  const path = appPath(...parts);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

let scratch: string | undefined;

/** A path in a temporary folder that goes when this process ends. */
export function scratchPath(name: string): string {
  if (scratch === undefined) {
    const folder = (scratch = mkdtempSync(join(tmpdir(), "dsba-bench-")));
    process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  }
  return join(scratch, name);
}
