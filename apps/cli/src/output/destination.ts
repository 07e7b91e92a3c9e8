import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { Stop } from "../failure";
import { accessing } from "../file-error";
import { STANDARD_INPUT } from "../input/source";

export type Chunks = Iterable<string | Uint8Array>;

/** The files that a command reads. Those that were not given are undefined. */
export type Inputs = readonly (string | undefined)[];

function statsOf(path: string): fs.BigIntStats | undefined {
  return fs.statSync(path, { bigint: true, throwIfNoEntry: false });
}

/** Refuses a path that is one of the inputs under any name: a link, or redirected standard input. */
function protectInputs(path: string, inputs: Inputs): void {
  const target = accessing("write", path, () => statsOf(path));
  if (!target?.isFile()) return;
  for (const input of inputs) {
    if (input === undefined) continue;
    const source = accessing("read", input, () =>
      input === STANDARD_INPUT ? fs.fstatSync(0, { bigint: true }) : statsOf(input),
    );
    if (source?.dev === target.dev && source.ino === target.ino) {
      throw new Stop(
        `${path} is an input of this command, and is never overwritten; give --out another name`,
      );
    }
  }
}

/** A file that is known to be writable, and is replaced whole or not at all. */
export class Destination {
  /** What was at the path when the command began. A device or a pipe is written to, and never replaced. */
  readonly found: "nothing" | "file" | "stream";
  private readonly target: string;
  private readonly temporary: string;
  private readonly mode: number | undefined;

  constructor(
    readonly path: string,
    inputs: Inputs,
  ) {
    if (/^(-|--.*)?$/.test(path)) throw new Stop(`--out is "${path}"; give a file's name`);
    protectInputs(path, inputs);
    const stats = statsOf(path);
    if (stats?.isDirectory() || /[/\\]$/.test(path))
      throw new Stop(`cannot write ${path}: it is a folder; name a file`);
    this.found = !stats ? "nothing" : stats.isFile() ? "file" : "stream";
    this.target = this.found === "file" ? fs.realpathSync(path) : path;
    this.temporary = join(dirname(this.target), `.${basename(this.target).slice(0, 50)}.${process.pid}.tmp`);
    this.mode = stats && Number(stats.mode) & 0o777;
    accessing("write", path, () => {
      if (stats) fs.accessSync(path, fs.constants.W_OK);
      if (this.found === "stream") return;
      fs.closeSync(fs.openSync(this.temporary, "wx"));
      fs.unlinkSync(this.temporary);
    });
  }

  /** Synchronous, so that a checkpoint is on disk before an interrupted run ends. */
  write(chunks: Chunks): void {
    const atomic = this.found !== "stream";
    accessing("write", this.path, () => {
      const descriptor = atomic ? fs.openSync(this.temporary, "wx", this.mode) : fs.openSync(this.path, "w");
      try {
        try {
          for (const chunk of chunks) fs.writeFileSync(descriptor, chunk);
          if (atomic) fs.fsyncSync(descriptor);
        } finally {
          fs.closeSync(descriptor);
        }
        if (atomic) fs.renameSync(this.temporary, this.target);
      } catch (error) {
        fs.rmSync(this.temporary, { force: true });
        throw error;
      }
    });
  }
}
