import { expect, test } from "vitest";
import { bytes, numbers, open } from "./reading";

test("columns are listed with their kinds", async () => {
  const { columns } = await open(",x,g,ok,none,\n0,1.5,a,TRUE,,\n1,2,b,false,NA,\n");
  expect(columns).toEqual([
    { name: "V1", kind: "number", rowIndex: true },
    { name: "x", kind: "number", rowIndex: false },
    { name: "g", kind: "text", rowIndex: false },
    { name: "ok", kind: "logical", rowIndex: false },
    { name: "none", kind: "empty", rowIndex: false },
  ]);
});

test("the value column is the numeric one that no other role names", async () => {
  const table = await open("site,time,dead,w\n01,5,TRUE,2\n02,7,FALSE,3\n");
  const { columns } = await table.read({
    value: { type: "number" },
    by: { name: "site", type: "text" },
    event: { name: "dead", type: "number" },
    weights: { name: " W ", type: "number" },
    frequency: undefined,
  });
  expect(columns).toEqual({
    value: { name: "time", kind: "number", values: Float64Array.of(5, 7) },
    by: { name: "site", kind: "text", values: ["01", "02"] },
    event: { name: "dead", kind: "logical", values: Float64Array.of(1, 0) },
    weights: { name: "w", kind: "number", values: Float64Array.of(2, 3) },
  });
});

test("bounds may be empty or infinite", async () => {
  const table = await open("lo,hi\n-Inf,2\n1,\n3,Inf\n");
  const { columns } = await table.read({
    lo: { name: "lo", type: "bound" },
    hi: { name: "hi", type: "bound" },
  });
  expect([...columns.lo.values, ...columns.hi.values]).toEqual([-Infinity, 1, 3, 2, NaN, Infinity]);
});

test("a near miss gets a suggestion, and a duplicate is an error", async () => {
  await expect(numbers("score,n\n1,2\n", "scroe")).rejects.toThrow(/did you mean "score"/);
  await expect(numbers("Body Mass,n\n1,2\n", "body_mass")).rejects.toThrow(/mean "Body Mass"/);
  await expect(numbers("score,n\n1,2\n", "age")).rejects.toThrow(/"age"; the columns are "score", "n"/);
  await expect(numbers("x,x\n1,2\n", "x")).rejects.toThrow(/columns 1 and 2 are both named/);
  expect(await numbers("x,X\n1,2\n", "X")).toEqual([2]);
});

test("a name that is asked for finds a header that looks like data", async () => {
  expect(await numbers("Report\nx\n1\n2\n", "x")).toEqual([1, 2]);
  expect(await numbers("site,10,20\na,1,2\nb,3,4\n", "20")).toEqual([2, 4]);
});

test("an auto column is judged from every row, and a stray word is no level", async () => {
  const file = `y,g\n${"1,1\n".repeat(1200)}${"2,b\n".repeat(1300)}oops,b\n`;
  const { columns } = await (await open(file)).read({ g: { name: "g", type: "auto" } });
  expect(columns.g.kind).toBe("text");
  expect(new Set<unknown>(columns.g.values)).toEqual(new Set(["1", "b"]));
  const reading = (await open(file)).read({ y: { name: "y", type: "auto" } });
  await expect(reading).rejects.toThrow(/^row 2502: "oops"/);
});

test("batches arrive before the input ends, and stopping releases it", async () => {
  let released = false;
  async function* endless() {
    try {
      yield bytes("x\n");
      for (;;) yield bytes("1.5\n".repeat(10_000));
    } finally {
      released = true;
    }
  }
  let next = 2;
  for await (const { rows } of (await open(endless())).batches({ y: { type: "number" } })) {
    expect([rows[0], rows.at(-1)]).toEqual([next, next + rows.length - 1]);
    if ((next += rows.length) > 200_000) break;
  }
  await expect.poll(() => released).toBe(true);
});

test("a failure of the input reaches the caller", async () => {
  async function* failing() {
    yield bytes("x\n1\n");
    throw new Error("disk failed");
  }
  await expect(numbers(failing())).rejects.toThrow("disk failed");
});
