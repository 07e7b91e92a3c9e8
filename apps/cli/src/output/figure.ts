import { extname } from "node:path";
import type { FigureOptions, Subject } from "@dsba/plot";
import { Stop } from "../failure";

type ImageFormat = "svg" | "png";

/** The format that a file's name asks for. One with no extension, such as a pipe's, gets SVG. */
export function imageFormat(path: string | undefined): ImageFormat {
  const extension = extname(path ?? "").toLowerCase();
  if (extension === ".png") return "png";
  if (extension === ".svg" || extension === "") return "svg";
  throw new Stop(`${extension} is not a format that figures are written in; end the name in .svg or .png`);
}

/** One figure as a file's content. The plotting code is loaded only here and for a report. */
export async function image(
  format: ImageFormat,
  subject: Subject,
  name?: string,
  options?: FigureOptions,
): Promise<string | Uint8Array> {
  const svg = (await import("@dsba/plot")).figureSvg(subject, name, options);
  return format === "png" ? (await import("./png")).png(svg) : svg;
}
