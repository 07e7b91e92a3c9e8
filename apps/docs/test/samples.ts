import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import MarkdownIt from "markdown-it";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** A fenced block. The words after its language are its markers, which CONTRIBUTING.md lists. */
export interface Block {
  readonly language: string;
  readonly markers: readonly string[];
  readonly code: string;
  /** The opening fence's line, counted from 0, and the line after the closing one. */
  readonly lines: readonly [number, number];
}

/** For each language that runs: the script's extension, and the command that takes it. */
export const RUNNERS: Partial<Record<string, { extension: string; command: string[] }>> = {
  sh: { extension: "sh", command: ["bash", "-euo", "pipefail"] },
  js: { extension: "mjs", command: [process.execPath] },
  ts: { extension: "mjs", command: [process.execPath] },
  r: { extension: "R", command: ["Rscript"] },
  python: { extension: "py", command: ["python3"] },
};

export function blocksOf(markdown: string): Block[] {
  return new MarkdownIt().parse(markdown, {}).flatMap(({ type, info, content, map }) => {
    const [language, ...markers] = info.trim().split(/\s+/);
    return type === "fence" && map ? [{ language, markers, code: content, lines: map }] : [];
  });
}

/** The Markdown files in and below a folder of the repository, less installed, built and hidden ones. */
export function markdownFiles(folder = ""): string[] {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    if (/^(\.|(node_modules|dist|generated)$)/.test(entry.name)) return [];
    const path = join(folder, entry.name);
    return entry.isDirectory() ? markdownFiles(path) : path.endsWith(".md") ? [path] : [];
  });
}

/** A new folder as a reader has it: the examples, the built packages, and `dsba` in `bin`. */
export function readersFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "dsba-samples-"));
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  for (const name of ["bin", "node_modules"]) mkdirSync(join(folder, name));
  symlinkSync(join(ROOT, "packages"), join(folder, "node_modules/@dsba"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(join(folder, "bin/dsba"), '#!/bin/sh\nexec "$SAMPLE_NODE" "$SAMPLE_CLI" "$@"\n', {
    mode: 0o755,
  });
  return folder;
}

async function stripTypes(code: string): Promise<string> {
  const { default: typescript } = await import("typescript");
  return typescript.transpile(code, { target: typescript.ScriptTarget.ESNext });
}

/** Runs a block as a script in `folder`. */
export async function runBlock({ language, code, lines }: Block, folder: string, signal: AbortSignal) {
  const runner = RUNNERS[language];
  if (!runner) throw new Error(`line ${lines[0] + 1}: a "${language}" block cannot be run; mark it skip`);
  const script = `line-${lines[0] + 1}.${runner.extension}`;
  writeFileSync(join(folder, script), language === "ts" ? await stripTypes(code) : code);

  const [command, ...flags] = runner.command;
  const env = {
    ...process.env,
    PATH: join(folder, "bin") + delimiter + process.env.PATH,
    SAMPLE_NODE: process.execPath,
    SAMPLE_CLI: join(ROOT, "apps/cli/dist/dsba.js"),
    FORCE_COLOR: undefined,
  };
  const child = spawn(command, [...flags, script], {
    cwd: folder,
    env,
    signal,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status: child.exitCode, stdout, stderr };
}
