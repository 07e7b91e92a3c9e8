import type { FigureOptions } from "@dsba/plot";
import { Stop } from "../failure";
import type { SavedFitFlags } from "../flags/saved-fit";
import type { Interval } from "../flags/values";
import { image, imageFormat } from "../output/figure";
import { outlet } from "../output/print";
import { openFit } from "../results/fit-file";

interface FigureFlags
  extends SavedFitFlags, Pick<FigureOptions, "title" | "label" | "level" | "scale" | "width" | "theme"> {
  readonly out?: string;
  readonly figure?: string;
  readonly range?: readonly Interval[];
}

function viewOf({ title, label, level, scale, range }: FigureFlags) {
  return { title, label, level, scale, range: range?.at(-1) };
}

/** Markup is of no use on a terminal. */
function fileOrPipe(path: string, { out }: FigureFlags, example: string) {
  if (out === undefined && process.stdout.isTTY) throw new Stop(`no file was named; add --out ${example}`);
  return outlet(out, [path]);
}

export async function report(path: string, flags: FigureFlags): Promise<void> {
  const { result, command, warn } = await openFit(path, flags);
  const write = fileOrPipe(path, flags, "report.html");
  const plotting = await import("@dsba/plot");
  await write([plotting.report(result.subject(), { ...viewOf(flags), command })]);
  warn();
}

export async function plot(path: string, flags: FigureFlags): Promise<void> {
  const { out, figure, width, theme } = flags;
  const { result, warn } = await openFit(path, flags);
  const write = fileOrPipe(path, flags, "figure.svg");
  await write([await image(imageFormat(out), result.subject(), figure, { ...viewOf(flags), width, theme })]);
  warn();
}
