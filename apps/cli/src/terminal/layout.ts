import { styleText } from "node:util";
import { printable } from "./printable";

export type Style = Parameters<typeof styleText>[0];

/** Styles text only for a terminal that has colours, which NO_COLOR turns off. */
export function styled(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** The columns that text may fill. */
export function pageWidth(): number {
  return Math.max(40, Math.min(100, process.stdout.columns || 80)) - 1;
}

/** A name from the user's file, short enough for a table. */
export function shortName(name: string): string {
  const characters = Array.from(printable(name));
  return characters.length > 40 ? `${characters.slice(0, 39).join("")}…` : characters.join("");
}

/** Text broken between words, with `lead` before its first line and the others indented to match. */
export function paragraph(text: string, lead = ""): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(" ")) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < pageWidth()) lines[last] += ` ${word}`;
    else lines.push((last < 0 ? lead : " ".repeat(lead.length)) + word);
  }
  return lines;
}

/** Paragraphs, each beside its heading. Those with no text are left out. */
export function fields(
  entries: readonly (readonly [heading: string, text: string | false | undefined])[],
): string[] {
  const width = Math.max(...entries.map(([heading]) => heading.length)) + 2;
  return entries.flatMap(([heading, text]) => (text ? paragraph(text, heading.padEnd(width)) : []));
}

/** Rows under a header. `alignment` has an `l` or an `r` for each column. */
export function table(
  alignment: string,
  header: readonly string[],
  rows: readonly (readonly string[])[],
): string[] {
  const all = [header, ...rows].map((row) => row.map(printable));
  const widths = header.map((_, j) => Math.max(...all.map((row) => row[j]?.length ?? 0)));
  const pad = (cell: string, j: number) =>
    alignment[j] === "l" ? cell.padEnd(widths[j]) : cell.padStart(widths[j]);
  const [first, ...rest] = all.map((row) => row.map(pad).join("   ").trimEnd());
  return [styled("dim", first), ...rest];
}

/** Blocks of lines, with a blank line between those that have any. */
export function sections(...blocks: (readonly string[])[]): string[] {
  return blocks.filter(({ length }) => length > 0).flatMap((block, i) => (i === 0 ? block : ["", ...block]));
}

export function noteLines(notes: readonly string[]): string[] {
  return notes.length === 0 ? [] : ["Notes", ...notes.flatMap((note) => paragraph(note, "- "))];
}

/** The first few names, for a message. */
export function quotedNames(names: readonly string[]): string {
  const shown = names.slice(0, 10).map((name) => `"${shortName(name)}"`);
  return shown.join(", ") + (names.length > shown.length ? ` and ${names.length - shown.length} more` : "");
}
