import { fileError } from "../file-error";
import { UNPRINTABLE } from "../terminal/printable";
import { Destination, type Chunks, type Inputs } from "./destination";

/** Writes to standard output no faster than it is read. If the reader has gone, the rest is dropped quietly. */
export async function print(chunks: Chunks): Promise<void> {
  for (const chunk of chunks) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(chunk, done),
    );
    if (error?.code === "EPIPE") return;
    if (error) throw fileError("write", "standard output", error);
  }
}

export function printLines(lines: readonly string[]): Promise<void> {
  return print([`${lines.join("\n")}\n`]);
}

/** JSON in which nothing acts on a terminal. What is not finite becomes null. */
export function json(value: unknown, indent = 2): string {
  const escaped = (character: string) =>
    character === "\n" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, undefined, indent).replace(UNPRINTABLE, (run) => Array.from(run, escaped).join(""))}\n`;
}

/** Writes to the file given to --out, which is checked now, or else to standard output. */
export function outlet(out: string | undefined, inputs: Inputs): (chunks: Chunks) => Promise<void> {
  if (out === undefined || out === "-") return print;
  const destination = new Destination(out, inputs);
  return async (chunks) => destination.write(chunks);
}
