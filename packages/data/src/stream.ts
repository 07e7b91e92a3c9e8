/**
 * Looks ahead in a stream until the items' sizes add up to `enough` or it ends. Returns those
 * items, and a stream that starts with them again.
 */
export async function peek<T>(
  source: AsyncGenerator<T, void>,
  enough: number,
  sizeOf: (item: T) => number,
): Promise<[head: T[], all: AsyncGenerator<T, void>]> {
  const head: T[] = [];
  for (let size = 0; size < enough;) {
    const next = await source.next();
    if (next.done) break;
    head.push(next.value);
    size += sizeOf(next.value);
  }
  async function* replay() {
    try {
      yield* head;
      yield* source;
    } finally {
      await source.return();
    }
  }
  return [head, replay()];
}

/** Copies typed arrays, end to end, into one made by `Type`. */
export function concatenate<T extends Uint8Array | Uint32Array | Float64Array>(
  Type: new (length: number) => T,
  parts: readonly ArrayLike<number>[],
): T {
  const whole = new Type(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Cuts chunks down to `size` bytes, so that the work on each is bounded. */
export async function* slices(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  size: number,
): AsyncGenerator<Uint8Array, void> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += size) yield chunk.subarray(at, at + size);
  }
}
