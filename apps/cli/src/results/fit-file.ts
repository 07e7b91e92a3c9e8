import { readFileSync } from "node:fs";
import { checkpointKind, decodeFit, DENSITY_KIND, encodeFit, GROUPS_KIND, type FitFile } from "@dsba/fit";
import type { REGRESSION_KIND } from "@dsba/regression";
import { Stop, tell } from "../failure";
import { accessing } from "../file-error";
import type { SavedFitFlags } from "../flags/saved-fit";
import { inFile } from "../input/source";
import { commandLine } from "../output/shell";
import { densityKind } from "./density";
import { groupsKind } from "./groups";
import type { Kind, Result } from "./result";

/** Every kind of fit file. Commands know only `Kind` and `Result`, so a new kind is one entry here. */
const KINDS: Record<string, () => Kind | Promise<Kind>> = {
  [DENSITY_KIND]: () => densityKind,
  [GROUPS_KIND]: () => groupsKind,
  ["regression" satisfies typeof REGRESSION_KIND]: async () => (await import("./regression")).regressionKind,
};

interface SavedFile {
  readonly bytes: Uint8Array;
  readonly file: FitFile;
  readonly kind: Kind;
  /** False for a checkpoint. */
  readonly finished: boolean;
  /** What reproduces the fit, if the command line made it. */
  readonly command: string | undefined;
}

export async function readFitFile(path: string): Promise<SavedFile> {
  try {
    const bytes = accessing("read", path, () => readFileSync(path));
    const file = decodeFit(bytes);
    const name = Object.keys(KINDS).find((known) => [known, checkpointKind(known)].includes(file.kind));
    if (!name)
      throw new Stop(`${path}: this dsba does not know fits of kind "${file.kind.slice(0, 40)}"; update it`);
    const { command }: { command?: unknown } = Object(file.content);
    return {
      bytes,
      file,
      kind: await KINDS[name](),
      finished: name === file.kind,
      command: typeof command === "string" ? command : undefined,
    };
  } catch (error) {
    throw inFile(path, error);
  }
}

/** A fit file's bytes, with fields that only the command line knows, such as `command`. */
export function annotated({ kind, content }: FitFile, fields: object): Uint8Array {
  return encodeFit(kind, { ...Object(content), ...fields });
}

interface SavedFit extends Pick<SavedFile, "command"> {
  readonly result: Result;
  /** Says on standard error if the fit is not reliable. Call it last, so that an error stays the only line. */
  warn(): void;
}

export async function openFit(path: string, { group }: SavedFitFlags): Promise<SavedFit> {
  const { file, kind, finished, command } = await readFitFile(path);
  if (!finished) {
    throw new Stop(`${path} holds an unfinished run; finish it with: ${commandLine(["resume", path])}`);
  }
  try {
    const whole = kind.open(file.content);
    const result = group === undefined ? whole : whole.group(group);
    return { result, command, warn: () => result.warning && tell(`${path}: ${result.warning}`) };
  } catch (error) {
    throw inFile(path, error);
  }
}
