import { damaged } from "./error";
import { checkExpansion, limits } from "./limits";
import { slices } from "./stream";

/**
 * Inflates a gzip stream, verifying its checksum. Output that runs ahead of the allowed ratio is
 * held back, so a bomb is refused at the speed of inflating, before any of it is parsed.
 */
export async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, void> {
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let packed = 0;
  let expanded = 0;
  const feed = async () => {
    for await (const slice of slices(chunks, 1 << 14)) {
      packed += slice.length;
      await writer.write(new Uint8Array(slice));
    }
    await writer.close();
  };
  // Aborting hands a failure of the input to the reader below.
  feed().catch((error: unknown) => writer.abort(error).catch(() => undefined));

  const held: Uint8Array[] = [];
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      expanded += next.value.length;
      checkExpansion("gzip file", packed, expanded);
      held.push(next.value);
      if (expanded <= limits.expansionRatio * packed) yield* held.splice(0);
    }
    yield* held;
  } catch (error) {
    throw damaged("gzip file", error);
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
