import { InputError } from "@dsba/sba-core";
import crc32 from "crc-32";
import { damaged } from "./damaged";
import { flatten, unflatten } from "./tree";

/** As in PNG, the first and last bytes expose a transfer that treated the file as text. */
const MAGIC = [0x89, 0x44, 0x53, 0x42, 0x41, 0x0d, 0x0a, 0x1a];
const VERSION = 1;

// Byte offsets. Everything is little-endian.
const VERSION_AT = 8;
const CHECKSUM_AT = 12;
const FILE_LENGTH_AT = 16;
const HEADER_LENGTH_AT = 24;
const HEADER_AT = 32;

/** Many short calls reach optimised code sooner than one long one. */
const CHUNK = 4096;

/** What a fit file holds. */
export interface FitFile {
  /** What `content` is, such as `density`. */
  readonly kind: string;
  /** Its shape is unchecked; the reader of each kind checks it. */
  readonly content: unknown;
}

function padded(bytes: number): number {
  return 8 * Math.ceil(bytes / 8);
}

function checksum(bytes: Uint8Array): number {
  let sum = 0;
  for (let at = FILE_LENGTH_AT; at < bytes.length; at += CHUNK)
    sum = crc32.buf(bytes.subarray(at, at + CHUNK), sum);
  return sum >>> 0;
}

/** Writes any tree of JSON values, non-finite numbers and typed arrays as a fit file. */
export function encodeFit(kind: string, content: unknown): Uint8Array {
  const arrays: Uint8Array[] = [];
  const header = new TextEncoder().encode(JSON.stringify({ kind, content: flatten(content, arrays) }));
  const sections = [header, ...arrays];
  const bytes = new Uint8Array(sections.reduce((sum, { length }) => sum + padded(length), HEADER_AT));
  let at = HEADER_AT;
  for (const section of sections) {
    bytes.set(section, at);
    at += padded(section.length);
  }
  const view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  view.setUint32(VERSION_AT, VERSION, true);
  view.setBigUint64(FILE_LENGTH_AT, BigInt(bytes.length), true);
  view.setBigUint64(HEADER_LENGTH_AT, BigInt(header.length), true);
  view.setUint32(CHECKSUM_AT, checksum(bytes), true);
  return bytes;
}

/** Checks that the bytes are a whole, unchanged fit file of a known version, and returns its header's length. */
function checkEnvelope(bytes: Uint8Array): number {
  if (bytes.length === 0) throw new InputError("the fit file is empty; write one with dsba fit --out");
  if (MAGIC.some((byte, i) => i < bytes.length && bytes[i] !== byte)) {
    throw new InputError("the file is not a dsba fit file; write one with dsba fit --out");
  }
  const truncated = (whole: string) =>
    new InputError(
      `the fit file is truncated: it has ${bytes.length} bytes of ${whole}; copy it again, or fit again`,
    );
  if (bytes.length < HEADER_AT) throw truncated(`at least ${HEADER_AT}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(VERSION_AT, true);
  if (version > VERSION) {
    throw new InputError(
      `the fit file has format version ${version}, newer than the ${VERSION} that this dsba reads; update dsba`,
    );
  }
  if (version === 0) throw damaged("its format version is 0");
  const length = Number(view.getBigUint64(FILE_LENGTH_AT, true));
  if (bytes.length < length) throw truncated(String(length));
  if (bytes.length > length) throw damaged(`it has ${bytes.length} bytes where ${length} were written`);
  if (view.getUint32(CHECKSUM_AT, true) !== checksum(bytes)) throw damaged("its checksum does not match");
  return Number(view.getBigUint64(HEADER_LENGTH_AT, true));
}

function parseHeader(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw damaged("its header is not JSON");
  }
}

/** Reads a fit file of any kind. It imports nothing, and its arrays together are no larger than the file. */
export function decodeFit(file: Uint8Array | ArrayBuffer): FitFile {
  const bytes = ArrayBuffer.isView(file) ? file : new Uint8Array(file);
  const headerLength = checkEnvelope(bytes);
  let at = HEADER_AT;
  const take = (length: number) => {
    if (length > bytes.length - at) throw damaged("its header describes more data than it holds");
    const section = bytes.subarray(at, at + length);
    at += padded(length);
    return section;
  };
  const header = unflatten(parseHeader(take(headerLength)), take);
  if (
    typeof header !== "object" ||
    header === null ||
    !("kind" in header) ||
    typeof header.kind !== "string"
  ) {
    throw damaged("its header names no kind");
  }
  if (at !== bytes.length) throw damaged("it holds more data than its header describes");
  return { kind: header.kind, content: "content" in header ? header.content : undefined };
}
