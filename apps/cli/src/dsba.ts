#!/usr/bin/env node
import { CommanderError } from "commander";
import { EXIT, reportFailure } from "./failure";
import { createProgram } from "./program";

// A closed pipe is not a failure. `print` hears of any other through its own writes.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    // Commander has already printed its help or its complaint.
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput;
    else reportFailure(error);
  });
