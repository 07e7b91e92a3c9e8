import { availableParallelism, cpus, totalmem, type } from "node:os";
import { markdownTable } from "markdown-table";
import type { Report } from "./check";

export function hardware(): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${memory} GB, ${type()}, Node ${process.versions.node}`;
}

/** A number to so many significant digits, for a table. */
export function figure(value: number, digits = 3): string {
  if (!Number.isFinite(value)) return "–";
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(1);
  return value.toLocaleString("en", { maximumSignificantDigits: digits });
}

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** A report with no heading, so that a page of the manual can include it anywhere. */
export function toMarkdown({ tables, targets }: Report, command: string): string {
  const blocks = [
    ...tables
      .filter(({ rows }) => rows.length > 0)
      .flatMap(({ caption, columns, rows }) => [caption, markdownTable([columns, ...rows])]),
    targets.map(({ claim, met }) => `- ${met ? "Met" : "**Missed**"}: ${claim}.`).join("\n"),
    `Measured by \`${command}\` on ${hardware()}.`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
