import { printable } from "./terminal/printable";

export const EXIT = { bug: 1, badInput: 2, notConverged: 3 } as const;

/** A run that ends early for a reason that one line explains. */
export class Stop extends Error {
  override readonly name = "Stop";

  constructor(
    message: string,
    readonly status: number = EXIT.badInput,
  ) {
    super(message);
  }
}

/** Errors are known by name: this file loads no library, and the entry and the actions each have a copy of it. */
function isStop(error: unknown): error is Stop {
  return error instanceof Error && error.name === "Stop";
}

/** Whether a library refused the user's input. */
export function isBadInput(error: unknown): error is Error {
  return error instanceof Error && ["InputError", "DataError"].includes(error.name);
}

/** Writes one line to standard error. */
export function tell(message: string): void {
  process.stderr.write(`dsba: ${printable(message.trim())}\n`);
}

/** Says what went wrong, and sets the exit status. Only a bug gets more than one line. */
export function reportFailure(error: unknown): void {
  if (isStop(error) || isBadInput(error)) {
    tell(error.message);
    process.exitCode = isStop(error) ? error.status : EXIT.badInput;
  } else {
    tell("this is a bug in dsba; please report it, with the command and the lines below");
    const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
    process.stderr.write(`${trace.split("\n").map(printable).join("\n")}\n`);
    process.exitCode = EXIT.bug;
  }
  // An input pipe that is still open would keep the process waiting.
  process.stderr.write("", () => process.exit());
}
