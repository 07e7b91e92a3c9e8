import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { bytes, chunked, numbers, open } from "./reading";

/** A minimal workbook, from the XML of each sheet's rows. */
function workbook(sheets: Record<string, string>): Uint8Array {
  const names = Object.keys(sheets);
  const each = (make: (name: string, id: number) => string) =>
    names.map((name, i) => make(name, i + 1)).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const list = each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="r${id}"/>`);
  const links = each(
    (_, id) => `<Relationship Id="r${id}" Type="${type}/worksheet" Target="worksheets/s${id}.xml"/>`,
  );
  const parts = names.map((name, i) => [
    `xl/worksheets/s${i + 1}.xml`,
    bytes(`<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`),
  ]);
  return zipSync({
    "xl/workbook.xml": bytes(`<workbook xmlns:r="${type}"><sheets>${list}</sheets></workbook>`),
    "xl/_rels/workbook.xml.rels": bytes(`<Relationships>${links}</Relationships>`),
    ...Object.fromEntries(parts),
  });
}

function row(
  at: number,
  value: string | number,
  column = "B",
  type = typeof value === "number" ? "n" : "str",
) {
  return `<row r="${at}"><c r="${column}${at}" t="${type}"><v>${value}</v></c></row>`;
}

test("gzip is read, in one member or several", async () => {
  const file = Buffer.concat([gzipSync("x\n1\n"), gzipSync("2\n")]);
  expect(await numbers(chunked(file, 5))).toEqual([1, 2]);
});

test("gzip that is cut short or fails its checksum is refused", async () => {
  const file = gzipSync("x\n1\n2\n");
  await expect(numbers(file.subarray(0, -10))).rejects.toThrow(/gzip file is malformed/);
  file[file.length - 6] ^= 1;
  await expect(numbers(file)).rejects.toThrow(/gzip file is malformed/);
});

test("a gzip bomb is refused, and a merely repetitive file is not", async () => {
  const member = gzipSync("1\n".repeat(500_000));
  await expect(numbers(Buffer.concat(Array(2000).fill(member)))).rejects.toThrow(/200 times its size/);
  expect(await numbers(member)).toHaveLength(500_000);
});

test("a workbook's table is found past a cover sheet, with the sheet's row numbers", async () => {
  const file = workbook({
    Cover: row(1, "About"),
    Data: row(1, "Annual report") + row(3, "x") + row(4, 1.5) + row(6, 2),
    More: row(1, 7),
  });
  const table = await open(file);
  const { rows, columns } = await table.read({ y: { type: "number" } });
  expect([[...rows], [...columns.y.values]]).toEqual([
    [4, 6],
    [1.5, 2],
  ]);
  expect(table.notes[0]).toMatch(/"Data" was read.*"More"/);
  expect(await numbers(file, undefined, { sheet: "more" })).toEqual([7]);
  expect(await numbers(file, undefined, { sheet: 3 })).toEqual([7]);
  await expect(open(file, { sheet: "z" })).rejects.toThrow(/sheets are "Cover", "Data", "More"/);
});

test("a spreadsheet error or an uncalculated formula is not taken for an empty cell", async () => {
  const top = row(1, "x") + row(2, 1) + row(3, 2);
  await expect(numbers(workbook({ S: top + row(4, "#DIV/0!", "B", "e") }))).rejects.toThrow(/^row 4: "#DIV/);
  const formula = '<row r="4"><c r="B4"><f>B2*2</f><v></v></c></row>';
  await expect(numbers(workbook({ S: top + formula }))).rejects.toThrow(/^row 4.*no saved value/);
});

test("xlsx bombs and other zip archives are refused", async () => {
  const sparse = workbook({ S: row(1, 1) + row(1_048_576, 2, "XFD") });
  await expect(open(sparse)).rejects.toThrow(/cells.*past the limit/);
  const inflated = workbook({ S: " ".repeat(65e6) });
  await expect(open(inflated)).rejects.toThrow(/expands to at least 66 MB/);
  await expect(open(zipSync({ "a.csv": bytes("1") }))).rejects.toThrow(/zip archive but not xlsx/);
}, 30_000);

test("Parquet is read across row groups, with nulls and 64-bit integers", async () => {
  const x = Array.from({ length: 2500 }, (_, i) => (i % 7 ? i / 8 : null));
  const id = x.map((_, i) => 2n ** 60n + BigInt(i));
  const columnData = [
    { name: "id", data: id, type: "INT64" as const },
    { name: "x", data: x, type: "DOUBLE" as const },
  ];
  const file = new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 700 }));
  const { rows, columns } = await (
    await open(file)
  ).read({ y: { type: "number" }, id: { name: "id", type: "text" } });
  expect([...columns.y.values]).toEqual(x.map((value) => value ?? NaN));
  expect(columns.id.values).toEqual(id.map(String));
  expect(rows.at(-1)).toBe(2500);
  await expect(open(file.subarray(0, -20))).rejects.toThrow(/Parquet file is malformed/);
});

test("a Parquet bomb is refused", async () => {
  const data = Array.from({ length: 70 }, (_, i) => new Uint8Array(1e6).fill(i));
  const file = parquetWriteBuffer({
    columnData: [{ name: "x", data, type: "BYTE_ARRAY", encoding: "PLAIN" }],
    codec: "GZIP",
    compressors: { GZIP: (page) => gzipSync(page) },
    statistics: false,
  });
  await expect(open(new Uint8Array(file))).rejects.toThrow(/200 times its size/);
});

test("a table that is too wide, and a quote that never closes, are refused", async () => {
  await expect(open(`${"1;".repeat(30_000)}\n`.repeat(2))).rejects.toThrow(/columns, past the limit/);
  async function* endless() {
    yield bytes('x,g\n1,a\n2,"b\n');
    for (;;) yield bytes("3,c\n".repeat(10_000));
  }
  await expect(numbers(endless())).rejects.toThrow(/^row 3.*quote/);
});
