/** What a terminal acts on and does not show: control codes, line breaks and changes of text direction. */
export const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]+/gu;

/** Text from a file or an argument, made safe to show on one line. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, " ");
}
