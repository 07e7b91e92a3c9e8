import { printable } from "../terminal/printable";

/** A dsba command that a POSIX shell reads back as these arguments. */
export function commandLine(words: readonly string[]): string {
  const quoted = (word: string) =>
    /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["dsba", ...words.map(printable).map(quoted)].join(" ");
}
