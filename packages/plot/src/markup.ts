/** Replaces what XML cannot hold, or would lay out oddly: control characters, lone surrogates and odd spaces. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Z}\ufffe\uffff]/gu, " ");
}

/** Markup that is safe to insert as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = string | number | false | undefined | Markup | readonly Content[];

function serialise(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(serialise).join("");
  if (content === false || content === undefined) return "";
  const lines = String(content).split("\n").map(printable);
  return lines.join("\n").replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag for HTML and SVG that escapes every value put into it, unless that is markup itself. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, i) => source + serialise(values[i - 1]) + part));
}
