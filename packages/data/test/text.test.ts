import { DataError } from "@dsba/data";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bytes, chunked, numbers, open } from "./reading";

describe("1.5, 2.25 and -3 are read from", () => {
  test.each([
    ["CSV", "x,g\n1.5,a\n2.25,b\n-3,a\n"],
    ["tabs", "g\tx\na, b\t1.5\nc, d\t2.25\ne, f\t-3"],
    ["semicolons with decimal commas", "x;g\n1,5;a\n2,25;b\n-3;a\n"],
    ["semicolons with no header", "a;1,5\nb;2,25\nc;-3\n"],
    ["aligned columns", "  g     x\n  a   1.5\n  b  2.25 \n  c    -3\n"],
    ["spaces with decimal commas", "g x\na 1,5\nb 2,25\nc -3\n"],
    ["a bare list", "1.5\n2.25\n-3"],
    ["a bare list with decimal commas", "1,5\n2,25\n-3\n"],
    ["one column with decimal commas", "body mass\n1,5\n2,25\n-3,0\n"],
    ["a line with spaces", "1.5 2.25 -3\n"],
    ["a line with commas", "1.5, 2.25, -3,"],
    ["a line with semicolons", "1,5;2,25;-3"],

    ["R's write.csv", '"","x"\n"1",1.5\n"2",2.25\n"3",-3\n'],
    ["R's write.csv2", '"";"x"\n"1";1,5\n"2";2,25\n"3";-3\n'],
    ["R's write.table", '"x" "g"\n"1" 1.5 "a b"\n"2" 2.25 "c"\n"7" -3 "d"\n'],
    ["R's write.table without quotes", "x\n1 1.5\n2 2.25\n3 -3\n"],
    ["R's write.table with tabs", "x\nFiat 128\t1.5\nValiant\t2.25\nVolvo\t-3\n"],
    ["pandas with its index", ",x\n0,1.5\n1,2.25\n2,-3\n"],
    ["an unnamed pandas series", ",0\n0,1.5\n1,2.25\n2,-3\n"],
    ["NumPy's savetxt", "# x\n1.500e+00\n2.250e+00\n-3.000e+00\n"],
    ["a sep= line and empty last columns", "sep=;\r\nx;g;;\r\n1,5;a;;\r\n2,25;b;;\r\n-3;a;;\r\n;;;\r\n"],
    ["a title", "Survey, 2020\n\ng,x\na,1.5\nb,2.25\nc,-3\n"],
    ["titles over one column", "Annual report\nSecond line\nx\n1.5\n2.25\n-3\n"],
    ["export details", "Source:,lab\nYear:,2020\ng,x\na,1.5\nb,2.25\nc,-3\n"],
    ["blank rows", "\nx\n\n1.5\n  \n2.25\n-3\n\n\n"],
    ["comments", '# a, "b\nx,g\n1.5,a\n# 7,8\n2.25,b\n-3,c\n'],
    ["a total and a footnote", "g,x\na,1.5\nb,2.25\nc,-3\nTotal,0.75\n\nSource: lab\n"],
    ["padded, quoted cells", 'g, x \n "a, b", " 1.5"\n"c\nd", 2.25\n"e ""f""", -3\n'],
    ["a BOM and old Mac line ends", "\uFEFFx\r1.5\r2.25\r-3\r"],
    ["currency and a Unicode minus", "x\n$1.50\n$2.25\n−$3.00\n"],
    ["accounting negatives", "x;g\n1,50 €;a\n2,25 €;a\n(3,00 €);b\n"],
    ["percentages", "x\n150%\n225%\n-300%\n"],
    ["a column named for a year", "country,2019\nA,1.5\nB,2.25\nC,-3\n"],
    ["a JSON list", "[1.5, 2.25, -3]"],
    ["JSON records", '[{"x":1.5,"g":"a"},{"g":"b","X":2.25},{"x":"-3"}]'],
    ["wrapped, nested JSON records", '{"n":3,"data":[{"a":{"x":1.5}},{"a":{"x":2.25}},{"a":{"x":-3}}]}'],
    ["JSON columns", '{"g":["a","b","c"],"x":[1.5,2.25,-3]}'],
    ["pandas JSON", '{"x":{"0":1.5,"1":2.25,"2":-3}}'],
    ["pandas split JSON", '{"columns":["x"],"index":[0,1,2],"data":[[1.5],[2.25],[-3]]}'],
    ["JSON rows with a header", '[["g","x"],["a",1.5],["b",2.25],["c",-3]]'],
    ["JSON Lines", '{"x":1.5}\r\n\r\n{"x":2.25}\r\n{"x":-3}'],
  ])("%s", async (_, file) => {
    expect(await numbers(file)).toEqual([1.5, 2.25, -3]);
    expect(await numbers(chunked(bytes(file), 1))).toEqual([1.5, 2.25, -3]);
  });

  test("UTF-16 of either byte order", async () => {
    const little = Buffer.from("\uFEFFgröße\tg\r\n1.5\ta\r\n2.25\tb\r\n-3\tc", "utf16le");
    for (const file of [little, Buffer.from(little).swap16()]) {
      expect(await numbers(chunked(file, 3), "GRÖßE")).toEqual([1.5, 2.25, -3]);
    }
  });
});

describe("one line names the cause for", () => {
  test.each([
    ["an empty file", " \n", /file is empty/],
    ["a header alone", "x,y\n", /no rows of data/],
    ["an empty JSON list", "[]", /file is empty/],
    ["text among numbers", "Title here\n\nx\n1\n\nabc\n3\n", /^row 6: "abc" in column "x" is not a number/],
    ["text in the first row", "x\nabc\n1\n2\n", /^row 2: "abc"/],
    ["text in the first of two columns", "x,g\nabc,a\n1,b\n2,c\n", /^row 2: "abc"/],
    ["text in the last row", "x,g\n1,a\n2,b\nabc,c\n", /^row 4: "abc"/],
    ["text in a bare list", "1\n2\nabc\n4\n", /^row 3: "abc"/],
    ["a detection limit first in a bare list", "<0.5\n1\n2\n", /^row 1: "<0.5"/],
    ["a column of words", "x\na\nb\n", /^row 2: "a"/],
    ["hexadecimal", "x\n1\n0x10\n", /^row 3: "0x10"/],
    ["a superscript", "x\n1\n10²\n", /^row 3/],
    ["infinity", "x\n1\n1e999\n", /^row 3.*not finite/],
    ["TRUE among numbers", "x\n1\n2\nTRUE\n", /^row 4/],
    ["a comma that could be either mark", "x\n12\n1,234\n", /^row 3.*1234 or 1.234.*--decimal/],
    ["a point that could be either mark", "x;g\n1.234;a\n12;b\n", /^row 2.*--decimal/],
    ["one number or two columns", "1,5\n2,5\n", /^row 1.*--decimal/],
    ["mixed decimal marks", "x\tg\n1.5\ta\n2.5\ta\n3,5\tb\n", /^row 4.*decimal point/],
    ["mixed percentages", "x\n12%\n13\n", /^row 3.*same unit/],
    ["mixed currencies", "x\n$12\n€13\n", /^row 3.*same unit/],
    ["an unquoted separator", "x,g\n1,a\n1,234,b\n3,c\n", /^row 3.*3 cells where the table has 2/],
    ["a gap in aligned columns", "g x\na 1\n  2\nc 3\n", /^row 3/],
    ["an open quote", 'x,g\n1,a\n2,"b\n3,c\n', /^row 3.*quote/],
    ["a subtotal", "g,x\na,1\nSubtotal,1\nb,2\n", /^row 3.*subtotal/],
    ["several numeric columns", "a,b,g\n1,2,u\n", /several numeric columns \("a", "b"\)/],
    ["cut-off JSON", '[{"x":1},{"x"', /JSON is malformed/],
    ["a bad JSON line", '{"x":1}\n{"x":2}\n{"x":}\n', /JSON in row 3/],
    ["uneven JSON columns", '{"a":[1,2],"b":[1]}', /same rows/],
    ["binary data", "\0\x01\x02\x03", /not text/],
    ["a web page", "<!DOCTYPE html><html>", /HTML/],
    ["control codes", 'x\n1\n2\n"a\n\x1b[2J and some more"\n', /^row 4: "a \[2J/],
  ])("%s", async (_, file, message) => {
    const error: unknown = await numbers(file).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(DataError);
    expect(error).toMatchObject({ name: "DataError", message: expect.stringMatching(message) });
    expect(String(error)).not.toContain("\n");
  });
});

test("the decimal option settles what the file leaves open", async () => {
  expect(await numbers("x\n1,234\n12\n", "x", { decimal: "point" })).toEqual([1234, 12]);
  expect(await numbers("x\n1,234\n12\n", "x", { decimal: "," })).toEqual([1.234, 12]);
  expect(await numbers("x\n1.234\n12\n", "x", { decimal: "comma" })).toEqual([1234, 12]);
  expect(await numbers("1,5\n2,5\n", undefined, { decimal: "comma" })).toEqual([1.5, 2.5]);
  expect(await numbers("1,5\n2,5\n", "V2", { decimal: "point" })).toEqual([5, 5]);
  await expect(numbers("1\n", undefined, { decimal: "x" })).rejects.toThrow(/point or comma/);
});

test("other cells show which mark groups thousands", async () => {
  expect(await numbers('x\n"1,234"\n"1,234,567"\n')).toEqual([1234, 1234567]);
  expect(await numbers("x;g\n1.234;a\n2.000,5;b\n")).toEqual([1234, 2000.5]);
  expect(await numbers('x,y\n"1,234",0.5\n7,1\n', "x")).toEqual([1234, 7]);
  expect(await numbers("x\n9 172\n9 350\n12\u202f000\n")).toEqual([9172, 9350, 12000]);
});

test("empty, NA and NaN cells are missing, and blank lines are not rows", async () => {
  const table = await open('x\n1\n\nNA\nNaN\n""\n2\n');
  const { rows, columns } = await table.read({ y: { type: "number" } });
  expect([...columns.y.values]).toEqual([1, NaN, NaN, NaN, 2]);
  expect([...rows]).toEqual([2, 4, 5, 6, 7]);
  expect(await numbers("x,g\n1,a\n,b\n,\n2,c\n")).toEqual([1, NaN, 2]);
  expect(await numbers("[1, null, NaN]")).toEqual([1, NaN, NaN]);
});

test("what is left out or interpreted is noted, and a clean file has no notes", async () => {
  const notes = async (file: string) => {
    const table = await open(file);
    await table.read({ y: { type: "number" } });
    return table.notes.join("\n");
  };
  expect(await notes("g,x\na,1\nb,2\n")).toBe("");
  expect(await notes("x\n1.1\n2.2\n3\n4\n10.3\n")).toMatch(/^row 6.*sum of the rows above/);
  expect(await notes("Report\ng,x\na,1%\nb,2%\nTotal,3%\n")).toMatch(
    /row 2.*header[^]*fractions[^]*from 5 on/,
  );
});

test("a last row is data if its label names a group", async () => {
  expect(await numbers("g,x\nTotal,1\nShell,2\nTotal,3\n")).toEqual([1, 2, 3]);
  expect(await numbers("g,x\nGood,1\nPoor,2\nAverage,3\n")).toEqual([1, 2, 3]);
});

test("labels in a legacy encoding are refused until it is named", async () => {
  const file = Uint8Array.from([...bytes("g,x\n"), 0x80, 0xfc, ...bytes(",1\n")]);
  const request = { g: { name: "g", type: "text" } } as const;
  expect(await numbers(file)).toEqual([1]);
  await expect((await open(file)).read(request)).rejects.toThrow(/row 2.*UTF-8/);
  const { columns } = await (await open(file, { encoding: "windows-1252" })).read(request);
  expect(columns.g.values).toEqual(["€ü"]);
});

test("any doubles survive any dialect and any chunking exactly", async () => {
  const value = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.tuple(fc.maxSafeInteger(), fc.nat(15)).map(([digits, power]) => Number(`${digits}e-${power}`)),
    fc.tuple(fc.integer(), fc.nat(9)).map(([digits, power]) => Number(`${digits}e-${power}`)),
  );
  const dialect = fc.constantFrom([",", "."], ["\t", "."], [" ", "."], [";", ","], ["\t", ","]);
  const property = fc.asyncProperty(
    fc.array(value, { minLength: 1, maxLength: 60 }),
    dialect,
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.integer({ min: 1, max: 200 }),
    async (drawn, [delimiter, mark], end, size) => {
      const values = [0.5, ...drawn.map((x) => x + 0)];
      const lines = values.map((x) => `"é ${delimiter}"${delimiter}${String(x).replace(".", mark)}`);
      const file = bytes([`g${delimiter}x`, ...lines].join(end));
      expect(await numbers(chunked(file, size))).toEqual(values);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("arbitrary text is either read or refused with a DataError", async () => {
  const unit = fc.constantFrom(...'12,;. \t\n\n"x#-[]{}:%', "NA", "Total", '"a":');
  const property = fc.asyncProperty(fc.string({ unit, maxLength: 30, size: "max" }), async (file) => {
    await numbers(file).catch((error: unknown) => expect(error).toBeInstanceOf(DataError));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
