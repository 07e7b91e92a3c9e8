import { type Input, openTable, type ReadOptions } from "@dsba/data";

export const bytes = (text: string) => new TextEncoder().encode(text);

export const open = (file: string | Input, options?: ReadOptions) =>
  openTable(typeof file === "string" ? bytes(file) : file, options);

/** One column's numbers; the only numeric column's, if no name is given. */
export async function numbers(file: string | Input, name?: string, options?: ReadOptions) {
  const { columns } = await (await open(file, options)).read({ y: { name, type: "number" } });
  return [...columns.y.values];
}

export async function* chunked(whole: Uint8Array, size: number) {
  for (let at = 0; at < whole.length; at += size) yield whole.subarray(at, at + size);
}
