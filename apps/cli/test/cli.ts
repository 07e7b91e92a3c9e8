import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";

export const BUILT = fileURLToPath(new URL("../dist/dsba.js", import.meta.url));

export function example(name: string): string {
  return fileURLToPath(new URL(`../../../examples/${name}.csv`, import.meta.url));
}

/** A run too short to converge, for tests of what surrounds the sampler. */
export const BRIEF = [
  "--seed",
  "1",
  "--depth",
  "2",
  "--chains",
  "2",
  "--threads",
  "1",
  "--warmup",
  "50",
  "--draws",
  "40",
];

export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** A temporary folder in which the built command runs. */
export class Folder {
  readonly root = mkdtempSync(join(tmpdir(), "dsba-"));

  constructor() {
    afterAll(() => rmSync(this.root, { recursive: true }));
  }

  path(name: string): string {
    return join(this.root, name);
  }

  read(name: string): Buffer {
    return readFileSync(this.path(name));
  }

  write(name: string, content: string | Uint8Array): string {
    writeFileSync(this.path(name), content);
    return name;
  }

  run(...words: string[]): Outcome {
    return this.pipe("", ...words);
  }

  pipe(input: string | Uint8Array, ...words: string[]): Outcome {
    return spawnSync(process.execPath, [BUILT, ...words], {
      cwd: this.root,
      input,
      encoding: "utf8",
      maxBuffer: 1e8,
    });
  }

  /** Runs a POSIX shell's command line, in which `dsba` is the built command. */
  shell(line: string): Outcome {
    const env = { ...process.env, NODE: process.execPath, BUILT };
    return spawnSync("sh", ["-c", `dsba() { "$NODE" "$BUILT" "$@"; }; ${line}`], {
      cwd: this.root,
      env,
      encoding: "utf8",
    });
  }

  start(...words: string[]): {
    child: ChildProcessWithoutNullStreams;
    ended: Promise<Omit<Outcome, "stdout">>;
  } {
    const child = spawn(process.execPath, [BUILT, ...words], { cwd: this.root });
    let stderr = "";
    child.stderr.on("data", (chunk) => (stderr += chunk));
    return {
      child,
      ended: new Promise((resolve) => child.on("close", (status) => resolve({ status, stderr }))),
    };
  }
}

export function expectRefusal({ status, stdout, stderr }: Outcome, cause: RegExp): void {
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/^dsba: .+\n$/);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
}

/** The rows of a CSV without quotes, by the header's names. */
export function records(csv: string): Record<string, string>[] {
  const [header, ...rows] = csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, j) => [name, row[j]])));
}
