import { delimitedGrid } from "./delimited";
import { DataError, quote } from "./error";
import type { Grid } from "./grid";
import { gunzip } from "./gzip";
import { jsonGrid, JSON_START } from "./json";
import { checkHeldBytes } from "./limits";
import { concatenate, peek, slices } from "./stream";
import type { ReadOptions } from "./types";

type Bytes = AsyncGenerator<Uint8Array, void>;

/** Formats that users have and that are not read, by their first bytes in hexadecimal. */
const UNREAD: [signature: RegExp, description: string][] = [
  [/^d0cf11e0/, "an old .xls or a password-protected workbook"],
  [/^8944534241/, "a saved dsba fit"],
  [/^255044462d/, "a PDF"],
  [/^(580a0000|5244583[23]0a)/, "an R data file"],
  [/^24464c3[23]/, "an SPSS file"],
  [/^3c73746174615f/, "a Stata file"],
  [/^(425a683\d3141|fd377a585a|28b52ffd|1f8b)/, "compressed in a way other than one layer of gzip"],
];

/** Recognises a file's format by its content. Libraries for binary formats load only if needed. */
export async function openGrid(input: Bytes, options: ReadOptions): Promise<Grid> {
  let [signature, bytes] = await readSignature(input);
  if (signature.startsWith("1f8b")) [signature, bytes] = await readSignature(gunzip(bytes));

  if (/^504b0[35]/.test(signature)) {
    const { xlsxGrid } = await import("./xlsx");
    return xlsxGrid(await readAll(bytes, "xlsx file"), options.sheet);
  }
  if (options.sheet !== undefined) {
    throw new DataError("--sheet was given, but the file is not an xlsx workbook; leave it out");
  }
  if (/^50415231[01]/.test(signature)) {
    const { parquetGrid } = await import("./parquet");
    return parquetGrid(await readAll(bytes, "Parquet file"));
  }
  const unread = UNREAD.find(([pattern]) => pattern.test(signature));
  if (unread) throw new DataError(`the file is ${unread[1]}; save the data as CSV or xlsx`);

  const encoding = { fffe: "utf-16le", feff: "utf-16be", efbb: "utf-8" }[signature.slice(0, 4)];
  const decoded = decode(bytes, encoding ?? options.encoding);
  const [head, text] = await peek(decoded, 1024, (piece) => piece.length);
  const start = head.join("").slice(0, 1024);
  if (start.replace(/[\P{Cc}\s]/gu, "").length > start.length / 16) {
    throw new DataError("the file is not text, xlsx or Parquet; save the data as CSV in UTF-8");
  }
  if (/^\s*<(\?xml|!doctype|html|table)/i.test(start)) {
    throw new DataError("the file is HTML or XML; save the data as CSV or xlsx");
  }
  const bare = start.replace(/^\s*((```|\/\/).*[\r\n]+)+/, "");
  if (bare !== start && JSON_START.test(bare)) {
    throw new DataError("row 1: JSON cannot have a comment or a code fence around it; remove it");
  }
  return JSON_START.test(start) ? jsonGrid(text) : delimitedGrid(text, options.decimal);
}

async function readSignature(source: Bytes): Promise<[string, Bytes]> {
  const [head, bytes] = await peek(source, 8, (chunk) => chunk.length);
  const first = concatenate(Uint8Array, head).subarray(0, 8);
  const signature = Array.from(first, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return [signature, slices(bytes, 1 << 16)];
}

async function readAll(bytes: Bytes, format: string): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    checkHeldBytes(format, (size += chunk.length));
    chunks.push(chunk);
  }
  return concatenate(Uint8Array, chunks);
}

async function* decode(bytes: Bytes, encoding = "utf-8"): AsyncGenerator<string, void> {
  // Node 20's own decoders are wrong for some legacy encodings.
  const library = encoding === "utf-8" ? globalThis : await import("@exodus/bytes/encoding.js");
  let decoder;
  try {
    decoder = new library.TextDecoder(encoding);
  } catch {
    throw new DataError(`unknown encoding ${quote(encoding)}; use a name such as windows-1252`);
  }
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
