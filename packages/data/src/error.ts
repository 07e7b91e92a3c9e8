/** A file that cannot be read as asked. One line says what was found, where, and what to do. */
export class DataError extends Error {
  override readonly name = "DataError";

  constructor(message: string) {
    super(printable(message));
  }
}

/** Keeps a file's text from breaking the line or sending control codes to a terminal. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ");
}

/** A cell or a name as messages show it. */
export function quote(value: string | number): string {
  const text = printable(String(value).trim());
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

/** Names as messages list them. */
export function quoteAll(names: readonly string[]): string {
  const more = names.length > 20 ? ` and ${names.length - 20} more` : "";
  return names.slice(0, 20).map(quote).join(", ") + more;
}

/** Reports a library's failure to decode a file as a fault of the file. */
export function damaged(format: string, cause: unknown): DataError {
  if (cause instanceof DataError) return cause;
  const reason = cause instanceof Error ? cause.message.slice(0, 100) : "";
  return new DataError(
    `the ${format} is malformed or cut short${reason && ` (${reason})`}; export or copy it again`,
  );
}
