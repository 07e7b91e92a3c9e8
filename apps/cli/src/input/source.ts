import { createReadStream } from "node:fs";
import { isatty } from "node:tty";
import { isBadInput, Stop } from "../failure";
import { fileError } from "../file-error";

export const STANDARD_INPUT = "-";

/** The data file of a command, which is standard input if it was left out and something is piped in. */
export function dataPath(file: string | undefined): string {
  if (file === undefined && isatty(0)) throw new Stop("no data were given; name a file, or pipe one in");
  return file ?? STANDARD_INPUT;
}

function nameOf(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

export async function* bytesOf(path: string): AsyncGenerator<Uint8Array, void> {
  try {
    yield* path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: 1 << 18 });
  } catch (error) {
    throw fileError("read", nameOf(path), error);
  }
}

/** Names the file in a complaint about its content. */
export function inFile(path: string, error: unknown): unknown {
  return isBadInput(error) ? new Stop(`${nameOf(path)}: ${error.message}`) : error;
}
