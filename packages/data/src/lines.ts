import { DataError } from "./error";
import { limits, megabytes } from "./limits";

/** Regroups text into runs of whole lines, each line ending in "\n" whatever it ended in. */
export async function* wholeLines(text: AsyncIterable<string>): AsyncGenerator<string, void> {
  let unfinished = "";
  let afterReturn = false;
  for await (const raw of text) {
    if (raw === "") continue;
    let piece: string = afterReturn && raw.startsWith("\n") ? raw.slice(1) : raw;
    afterReturn = raw.endsWith("\r");
    if (piece.includes("\r")) piece = piece.replace(/\r\n?/g, "\n");
    const end = piece.lastIndexOf("\n") + 1;
    if (end > 0) {
      yield unfinished + piece.slice(0, end);
      unfinished = "";
    }
    unfinished += piece.slice(end);
    if (unfinished.length > limits.lineLength) {
      throw new DataError(
        `a line is longer than the limit of ${megabytes(limits.lineLength)}; put one row on each line`,
      );
    }
  }
  if (unfinished !== "") yield `${unfinished}\n`;
}
