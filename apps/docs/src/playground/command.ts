import { join } from "shlex";
import { DEFAULTS, type Settings, given } from "./settings";

/** The `dsba fit` command, for a POSIX shell, that fits this file with these settings. */
export function commandOf(fileName: string, settings: Settings): string {
  const path = fileName.startsWith("-") ? `./${fileName}` : fileName;
  const flags = Object.entries(given(settings, DEFAULTS)).flatMap(([flag, text]) => [`--${flag}`, text]);
  return join(["dsba", "fit", path, ...flags]);
}
