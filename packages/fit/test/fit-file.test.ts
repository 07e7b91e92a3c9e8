import { normalKernel } from "@dsba/kernels";
import { InputError } from "@dsba/sba-core";
import crc32 from "crc-32";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeFit, encodeFit, loadFit, type FitRecord } from "../src/index";
import { posteriorFrom } from "./hand-built-fit";

const posterior = await posteriorFrom(
  [1.2, 3.4, 2.25, [5, null]],
  { kernel: "normal" },
  [1, 2, 3, 4].map((atom) => ({ components: [[1, atom, 2]] })),
);
const bytes = posterior.toBytes();

/** A file written from the format's description, with any header. */
function fileWith(header: string, data = new Uint8Array()): Uint8Array {
  const start = 32 + 8 * Math.ceil(header.length / 8);
  const file = Buffer.alloc(start + data.length);
  file.write("\x89DSBA\r\n\x1a", "latin1");
  file.writeUInt32LE(1, 8);
  file.writeUInt32LE(file.length, 16);
  file.writeUInt32LE(header.length, 24);
  file.write(header, 32);
  file.set(data, start);
  file.writeInt32LE(crc32.buf(file.subarray(16)), 12);
  return file;
}

test("a saved fit loads with the same record and summary, from any offset in a buffer", () => {
  const shifted = new Uint8Array(bytes.length + 3);
  shifted.set(bytes, 3);
  const loaded = loadFit(shifted.subarray(3));
  expect(loaded.record).toEqual(posterior.record);
  expect(loaded.summary()).toEqual(posterior.summary());
});

test("the layout is the documented one", () => {
  const file = fileWith(
    '{"kind":"k","content":[{"$array":"f64","length":1},{"$number":"NaN"}]}',
    new Uint8Array(Float64Array.of(2.5).buffer),
  );
  expect(encodeFit("k", [Float64Array.of(2.5), NaN])).toEqual(new Uint8Array(file));
});

test("any tree of JSON values, special numbers and typed arrays survives", () => {
  const leaf = fc.oneof(
    fc.double(),
    fc.string(),
    fc.boolean(),
    fc.constant(null),
    fc.float64Array(),
    fc.uint8Array(),
  );
  const key = fc.oneof(fc.string(), fc.constantFrom("$array", "$number", "$$", "length", "__proto__"));
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc.uint32Array(),
      fc.array(tie("tree"), { maxLength: 4 }),
      fc.dictionary(key, tie("tree"), { maxKeys: 4 }),
    ),
  }));
  fc.assert(
    fc.property(tree, (content) => {
      expect(decodeFit(encodeFit("any", content))).toEqual({ kind: "any", content });
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(() => encodeFit("any", { law: () => 0 })).toThrow(/cannot hold a Function/);
});

test("every truncation and every changed byte is refused", () => {
  for (let at = 1; at < bytes.length; at++) {
    expect(() => loadFit(bytes.subarray(0, at))).toThrow(/truncated/);
    expect(() => loadFit(bytes.with(at, bytes[at] ^ 1))).toThrow(InputError);
  }
});

test("empty, foreign, newer and other kinds of file each get their own message", () => {
  expect(() => loadFit(new Uint8Array())).toThrow(/empty/);
  expect(() => loadFit(new TextEncoder().encode("score\n1\n"))).toThrow(/not a dsba fit file/);
  expect(() => loadFit(bytes.with(8, 2))).toThrow(/format version 2.*update dsba/);
  expect(() => loadFit(bytes.with(100, 0))).toThrow(/checksum/);
  expect(() => loadFit(encodeFit("regression", {}))).toThrow(/kind "regression"/);
});

test("a header cannot claim more than the file holds", () => {
  expect(() => decodeFit(fileWith('{"kind":"k","content":{"$array":"f64","length":1e12}}'))).toThrow(
    /more data/,
  );
  expect(() => decodeFit(fileWith("[".repeat(500) + "]".repeat(500)))).toThrow(/nests/);
  expect(() => decodeFit(fileWith("{"))).toThrow(/not JSON/);
});

test("a record of the wrong shape is refused, and further fields are kept", () => {
  const { record } = posterior;
  const load = (change: { [Key in keyof FitRecord]?: unknown }) =>
    loadFit(encodeFit("density", { ...record, ...change }));
  expect(() => load({ units: undefined })).toThrow(/its units is missing/);
  expect(() => load({ draws: { ...record.draws, components: 9 } })).toThrow(
    /draws.atom has 4 entries where 36/,
  );
  expect(() => load({ model: { ...record.model, depth: 40 } })).toThrow(/model.depth/);
  const state = { streams: [Uint32Array.of(1, 2)] };
  expect(load({ run: { ...record.run, state } }).record.run).toMatchObject({ state });
});

test("a contributed kernel is named in the file and must be passed in", () => {
  const file = encodeFit("density", {
    ...posterior.record,
    model: { ...posterior.record.model, kernel: "mine" },
  });
  expect(() => loadFit(file)).toThrow(/contributed kernel/);
  expect(loadFit(file, { kernel: { ...normalKernel, name: "mine" } }).cdf(2)).toEqual(posterior.cdf(2));
});
