import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { heldOutData, prepare, type Observations, type PrepareOptions } from "../src/index";
import { normalValues, seededValues } from "./seeded-values";

const problemOf = async (data: Observations, options?: PrepareOptions) =>
  (await prepare(data, options)).problem;
const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

describe("observations", () => {
  it("give one problem as an array, a typed array, columns or a stream", async () => {
    const values = normalValues(50);
    async function* stream() {
      yield { values: values.slice(0, 7) };
      yield { values: Float64Array.from(values.slice(7)) };
    }
    const expected = await problemOf(values);
    const forms = [
      Float64Array.from(values),
      new Set(values),
      { values },
      { lower: values, upper: values },
      stream(),
    ];
    for (const form of forms) expect(await problemOf(form)).toEqual(expected);
  });

  it("skip and count what is missing", async () => {
    const { description } = await problemOf([1, null, 2, NaN, undefined, [null, null], 6], { label: "x" });
    expect(description).toMatchObject({ observations: 3, skipped: 4, mean: 3, min: 1, max: 6, label: "x" });
    expect(description.sd).toBeCloseTo(Math.sqrt(14 / 3), 12);
  });

  it.each<[unknown, RegExp]>([
    [
      { values: [0.5, 1.2], rows: [13, 14] },
      /^row 14: 1.2 is outside the support 0:1; pass --support positive if values may exceed 1$/,
    ],
    [[0.5, "0.7"], /row 2: "0.7" is not a number/],
    [[0.5, Infinity], /row 2: Infinity is beyond/],
    [[[0.7, 0.5]], /row 1: the lower limit 0.7 exceeds/],
    [[[null, 0]], /row 1: the interval .* is outside the support/],
    [{ values: [0.5], frequency: [1.5] }, /not a count/],
    [{ values: [0.5], weights: [-1] }, /the weight is -1/],
    [{ values: [0.5], event: [2] }, /the event is 2/],
    [{ values: [0.5], weight: [1] }, /did you mean "weights"/],
    [{ values: [0.5, 0.6], weights: [1] }, /2 rows but 1 in weights/],
    [{ lower: [0.5] }, /both lower and upper/],
    ["0.5", /of type string/],
    [[], /no values/],
    [[null], /only 1 missing value/],
  ])("%j are refused with the cause", async (data, message) => {
    await expect(prepare(data as Observations, { support: "unit" })).rejects.toThrow(message);
  });

  it("with frequencies equal the expanded data in any order", async () => {
    const row = fc.tuple(fc.integer({ min: -30, max: 30 }), fc.integer({ min: 0, max: 40 }));
    await fc.assert(
      fc.asyncProperty(fc.array(row, { maxLength: 20 }), async (drawn) => {
        const rows = [...drawn, [0, 1], [7, 1]];
        const expanded = rows.flatMap(([value, times]) => Array<number>(times).fill(value / 10)).reverse();
        const columns = {
          values: rows.map(([value]) => value / 10),
          frequency: rows.map(([, times]) => times),
        };
        expect(await problemOf(columns)).toEqual(await problemOf(expanded));
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it("with survey weights sum to Kish's size, and are not ties", async () => {
    const { data, description, model } = await problemOf({ values: [1, 2, 4], weights: [100, 100, 400] });
    expect(description).toMatchObject({ observations: 3, weighted: true, mean: expect.closeTo(19 / 6, 12) });
    expect([...data.cells.count]).toEqual([1 / 3, 1 / 3, 4 / 3].map((count) => expect.closeTo(count, 12)));
    expect(model).toMatchObject({ resolution: 0, piles: [] });
  });

  it("have a fingerprint that changes with any value, weight or limit", async () => {
    const variants: Observations[] = [
      [1, 2, 4],
      [1, 2, 5],
      [1, 2, 4, 4],
      [1, 2, [4, null]],
      { values: [1, 2, 4], weights: [1, 1, 2] },
      { values: [1, 2, 4], weights: [2, 1, 1] },
    ];
    const prints = await Promise.all(
      variants.map(async (data) => (await problemOf(data)).description.fingerprint),
    );
    expect(new Set(prints).size).toBe(variants.length);
  });

  it("that are censored are clipped to the support and counted once each", async () => {
    const data: Observations = [0.5, 1, [null, 1], [0, 1], [-3, 1], [1.5, null], [1.5, 2], [0, 2], [0.5, 1]];
    const problem = await problemOf(data, { support: "0:2" });
    expect(problem.data.censored).toEqual({
      count: Float64Array.of(3, 1, 2),
      lower: Float64Array.of(-Infinity, 0.25, 0.75),
      upper: Float64Array.of(0.5, 0.5, Infinity),
    });
    expect(problem.description).toMatchObject({ observations: 9, censored: 7, effectiveSize: 8 });
  });

  it("with an event of 0 are right-censored", async () => {
    expect(await problemOf({ values: [1, 2, 5], event: [1, true, 0] })).toEqual(
      await problemOf([1, 2, [5, null]]),
    );
  });

  it("that are held out get the fitted problem's cells, piles and support", async () => {
    const values = seededValues(300, (random, i) => (i % 2 ? 0 : Math.ceil(100 * random.exponential()) / 10));
    const problem = await problemOf(values);
    expect((await heldOutData(problem, values)).data).toEqual(problem.data);
    const { data } = await heldOutData(problem, [0, 0, 7]);
    expect([...data.piles.count]).toEqual([2]);
    expect(data.cells.position[0] * problem.units.scale).toBeCloseTo(7, 12);
    await expect(heldOutData(problem, [-1])).rejects.toThrow(/row 1: -1 is outside/);
  });
});

describe("a large sample", () => {
  const size = 200_000;
  const values = normalValues(size);
  const ascending = [...Float64Array.from(values).sort()];

  it.each<[string, number[]]>([
    ["in random order", values],
    ["ascending", ascending],
    ["descending", ascending.toReversed()],
    ["widest first", values.toSorted((a, b) => Math.abs(b) - Math.abs(a))],
    ["shifted by 1e9", values.map((value) => value + 1e9)],
  ])("%s merges into narrow cells that keep its moments and tails", async (_, input) => {
    const { data, units } = await problemOf(input, {
      support: "real",
      resolution: 0,
      dispersion: "gamma(2, 1)",
    });
    const { count, position, t1, t2 } = data.cells;
    const standard = Float64Array.from(input, (value) => (value - units.origin) / units.scale).sort();
    expect(count.length).toBeLessThan(20_000);
    expect(sum(count)).toBe(size);
    expect(sum(t1.map((t, i) => t * count[i])) / size).toBeCloseTo(sum(standard) / size, 8);
    expect(sum(t2.map((t, i) => t * count[i])) / size).toBeCloseTo(sum(standard.map((x) => x * x)) / size, 8);
    expect(Math.max(...count)).toBeLessThan(size / 2000);
    expect(Math.max(...t2.map((t, i) => t - t1[i] ** 2))).toBeLessThan(0.005 ** 2);
    expect(position).toEqual(position.toSorted());
    expect(position.slice(0, 100)).toEqual(standard.slice(0, 100));
    expect(position.slice(-100)).toEqual(standard.slice(-100));
  });

  it("does not depend on its batches, nor on frequencies being expanded", async () => {
    const frequency = values.map((_, i) => (i % 1000 === 0 ? 5 : 1));
    const batches = [0, 1, 70_001].map((from, i, starts) => ({
      values: values.slice(from, starts[i + 1]),
      frequency: frequency.slice(from, starts[i + 1]),
    }));
    const expanded = values.flatMap((value, i) => Array<number>(frequency[i]).fill(value));
    expect(await problemOf(batches)).toEqual(await problemOf(expanded));
  });

  it("keeps the logarithms of skewed values", async () => {
    const skewed = seededValues(size, (random) => random.gamma(0.3));
    const { data, units } = await problemOf(skewed);
    const exact = sum(skewed.map((value) => Math.log(value / units.scale)));
    expect(sum(data.cells.t2.map((t, i) => t * data.cells.count[i]))).toBeCloseTo(exact, 1);
  });

  it("finds a pile that starts late, all but its first copies", async () => {
    const { model, data } = await problemOf(
      values.map((value, i) => (i >= 100_000 && i % 4 === 0 ? 0.25 : value)),
    );
    expect(model.piles).toEqual([0.25]);
    expect(25_000 - data.piles.count[0]).toBeLessThanOrEqual(3);
  });

  it("is exact while few values are distinct, or with merging off", async () => {
    const rounded = values.map((value) => Math.round(1000 * value));
    expect((await problemOf(rounded)).data.cells.count).toHaveLength(new Set(rounded).size);
    expect((await problemOf(values.slice(0, 70_000), { merge: false })).data.cells.count.length).toBe(70_000);
  });
});
