import { parseLaw } from "@dsba/sba-core";
import type { Random } from "@dsba/random";
import { describe, expect, it } from "vitest";
import {
  mixtureModel,
  parseModel,
  prepare,
  priorProblem,
  type Observations,
  type PrepareOptions,
} from "../src/index";
import { normalValues, seededValues } from "./seeded-values";

const problemOf = async (data: Observations, options?: PrepareOptions) =>
  (await prepare(data, options)).problem;
const modelOf = async (data: Observations, options?: PrepareOptions) =>
  (await problemOf(data, options)).model;
const notesOf = async (data: Observations, options?: PrepareOptions) =>
  (await problemOf(data, options)).notes.join("\n");
const close = (values: Iterable<number>, digits: number) =>
  [...values].map((value) => expect.closeTo(value, digits));

function poisson(random: Random, mean: number): number {
  let count = 0;
  for (let time = random.exponential(); time < mean; time += random.exponential()) count++;
  return count;
}

const normals = normalValues(500);
const tenths = normals.map((value) => Math.round(10 * value) / 10);
const claims = seededValues(1000, (random, i) => (i < 800 ? 0 : Math.exp(random.normal())));
const shares = seededValues(500, (random, i) =>
  i < 220 ? 1 : Math.round(1000 * random.beta(4, 1.5)) / 1000,
);

describe("the support", () => {
  it.each<[string, string, Observations]>([
    ["real", "normal", normals],
    ["real", "normal", normals.map((value) => 100 + value)],
    ["real", "normal", [...normals.map((value) => 100 + value), 1e6]],
    ["real", "normal", [1, 2, 9, [null, 0]]],
    ["positive", "gamma", claims],
    ["positive", "gamma", [0.001, 0.01, 0.03]],
    ["positive", "gamma", [0.1, 0.5, [0.9, null]]],
    ["unit", "beta", shares],
  ])("is found to be %s, with the %s kernel, and is named (case %#)", async (support, kernel, data) => {
    const { model, notes } = await problemOf(data);
    expect(model).toMatchObject({ support, kernel });
    expect(notes[0]).toContain(`support was taken to be ${support}`);
  });

  it("may open to the left, as the mirror image of a half-line", async () => {
    const right = await problemOf([1, 2, 7, [3, null]], { support: "0:inf" });
    const left = await problemOf([4, 3, -2, [null, 2]], { support: "-inf:5" });
    expect(left.units).toEqual({ origin: 5, scale: -right.units.scale });
    expect(left.data).toEqual(right.data);
    expect(left.model).toEqual({ ...right.model, support: "-inf:5" });
  });
});

describe("heaps on round numbers", () => {
  const reported = (share: number, width: number) => (r: Random) => {
    const value = 80 + 18 * r.normal();
    return r.uniform() < share ? width * Math.round(value / width) : Math.round(value);
  };

  it.each([
    [0, 5, 1],
    [0.3, 5, 5],
    [0.3, 10, 10],
  ])("when a share %d round to %d, make the resolution %d in any units", async (share, width, resolution) => {
    for (let seed = 1; seed <= 5; seed++) {
      const values = seededValues(2000, reported(share, width), seed);
      expect((await modelOf(values)).resolution).toBe(resolution);
      expect((await modelOf(values.map((y) => (y + 3) / 1000))).resolution).toBeCloseTo(resolution / 1000, 9);
    }
  });

  it("are named, and are left alone if a resolution is given", async () => {
    const values = seededValues(2000, reported(0.3, 5), 1);
    expect(await notesOf(values)).toMatch(/heap on round numbers 5 apart.*--resolution 1 /);
    expect((await modelOf(values, { resolution: 1 })).resolution).toBe(1);
  });
});

describe("the resolution", () => {
  it.each<[string, number, number[]]>([
    ["no ties", 0, normals],
    ["tenths", 0.1, tenths],
    ["an offset lattice", 0.25, normals.map((value) => 0.1 + Math.round(4 * value) / 4)],
    ["single precision", 0.1, tenths.map(Math.fround)],
    ["noise on every value", 0.1, tenths.map((value, i) => value + 1e-12 * normals[(i + 1) % 500])],
    ["a shift of 1e9", 0.1, tenths.map((value) => value + 1e9)],
    ["a few unrounded values", 0.1, [...tenths, ...normalValues(15, 2)]],
    ["chance ties", 1e-4, normals.map((value) => Number(value.toFixed(4)))],
    [
      "two large piles",
      0.01,
      [
        ...Array<number>(950)
          .fill(0)
          .map((_, i) => i % 2),
        ...seededValues(50, (r) => r.integer(99) / 100),
      ],
    ],
  ])("of data with %s is %d", async (_, resolution, data) => {
    expect((await modelOf(data)).resolution).toBe(resolution);
  });

  it("is the median gap when no lattice explains the ties", async () => {
    expect((await modelOf([0, 0, 1, 1 + Math.SQRT2, 1 + Math.SQRT2 + Math.PI])).resolution).toBeCloseTo(
      Math.SQRT2,
      12,
    );
  });

  it("may not be 0 with ties, unless the dispersion has its own law", async () => {
    await expect(prepare(tenths, { resolution: 0 })).rejects.toThrow(/occurs \d+ times.*--resolution/);
    expect((await modelOf(tenths, { resolution: 0, dispersion: "inv_gamma(3, 1)" })).resolution).toBe(0);
  });

  it("spreads a normal cell by δ²/12", async () => {
    const { data, units } = await problemOf(tenths);
    const { t1, t2 } = data.cells;
    expect([...t2]).toEqual(
      close(
        t1.map((x) => x * x + (0.1 / units.scale) ** 2 / 12),
        12,
      ),
    );
  });

  it("averages logarithms over intervals clipped to the support", async () => {
    const values = [0, 0.01, 0.08, 0.09, 0.5, 0.99, 1];
    const { cells } = (await problemOf(values, { support: "unit", resolution: 0.01 })).data;
    const integral = (x: number) => (x > 0 ? x * Math.log(x) - x : 0);
    const averageLog = (x: number) => {
      const [from, to] = [Math.max(0, x - 0.005), Math.min(1, x + 0.005)];
      return (integral(to) - integral(from)) / (to - from);
    };
    expect([...cells.t1]).toEqual(close(values.map(averageLog), 9));
    expect([...cells.t2]).toEqual(
      close(
        values.map((x) => averageLog(1 - x)),
        9,
      ),
    );
  });

  it("leaves the peak at 0 of skewed values that a chance tie gave a step", async () => {
    const values = seededValues(2000, (random) => random.gamma(0.25));
    const { data, units, model } = await problemOf([...values, values[0]]);
    const fromCells = data.cells.t2.reduce((sum, t, i) => sum + t * data.cells.count[i], 0) / 2001;
    expect(model.resolution).toBeGreaterThan(0);
    expect(fromCells).toBeCloseTo(values.reduce((sum, y) => sum + Math.log(y / units.scale), 0) / 2000, 1);
  });

  it("is not needed for a single value on a bound", async () => {
    const { data, description, notes } = await problemOf([0, 0.21, 0.47, 0.83, 1], { resolution: 0 });
    expect([...data.cells.t1, ...data.cells.t2].every(Number.isFinite)).toBe(true);
    expect(description.deciles.every((decile) => decile > 0 && decile < 1)).toBe(true);
    expect(notes.join()).toContain("lies on a bound");
  });

  it("censors the rounding intervals once δ²/6 exceeds the uncertainty of the variance", async () => {
    const halves = (size: number) => normalValues(size).map((value) => Math.round(2 * value) / 2);
    expect((await modelOf(halves(600))).rounding).toBe("spread");
    const { model, data, units } = await problemOf(halves(3000));
    expect(model.rounding).toBe("censored");
    expect(data.cells.count).toHaveLength(0);
    expect([...data.censored.upper]).toEqual(
      close(
        data.censored.lower.map((x) => x + 0.5 / units.scale),
        12,
      ),
    );
    expect((await modelOf(halves(3000), { rounding: "spread" })).rounding).toBe("spread");
  });
});

describe("point masses", () => {
  it.each<[string, number[], number[]]>([
    ["800 zeros in 1,000", [0], claims],
    ["shares of exactly 1", [1], shares],
    ["an inner pile", [0.5], [...normals, ...Array<number>(40).fill(0.5)]],
    ["zero-inflated counts", [0], seededValues(1000, (r, i) => (i < 600 ? 0 : poisson(r, 4)))],
    ["one far value", [1e6], [...normals, 1e6]],
    ["far values on two scales", [-1e3, 1e6], [...normals, 1e6, -1e3]],
  ])("are found in %s", async (_, piles, data) => {
    const { model, notes } = await problemOf(data);
    expect(model.piles).toEqual(piles);
    expect(notes.join()).toContain("point mass");
    expect((await modelOf(data, { piles: [] })).piles).toEqual([]);
  });

  it.each<[string, (random: Random) => number]>([
    ["rare counts", (r) => poisson(r, 0.2)],
    ["common counts", (r) => poisson(r, 3)],
    ["a rounded exponential", (r) => Math.round(3 * r.exponential())],
    ["a coarsely rounded normal", (r) => Math.round(0.4 * r.normal())],
    [
      "heaps at multiples of 5",
      (r) => (r.uniform() < 0.7 ? 5 * Math.round(8 + 2 * r.normal()) : Math.round(40 + 10 * r.normal())),
    ],
    ["Student's t with 2 degrees of freedom", (r) => r.normal() / Math.sqrt(r.exponential())],
    ["a Pareto tail", (r) => r.uniform() ** -0.8],
  ])("are not found in %s", async (_, draw) => {
    for (let seed = 1; seed <= 10; seed++)
      expect((await modelOf(seededValues(1000, draw, seed))).piles).toEqual([]);
  });

  it("leave the units, cells, base and dispersion as they are without them", async () => {
    const [plain, outlying] = [await problemOf(normals), await problemOf([...normals, 1e6])];
    expect(outlying.units).toEqual(plain.units);
    expect(outlying.data.cells).toEqual(plain.data.cells);
    expect(outlying.model).toEqual({ ...plain.model, piles: [1e6], mean: expect.anything() });
  });

  it("count in the default law of the mean", async () => {
    const problem = await problemOf(claims);
    const { mean } = mixtureModel(problem, 1);
    const median = typeof mean === "object" && "link" in mean ? Math.exp(mean.link.quantile(0.5)) : NaN;
    expect(median).toBeCloseTo(claims.reduce((sum, claim) => sum + claim) / 1000, 10);
    expect([...problem.data.piles.count]).toEqual([800]);
  });
});

describe("a problem", () => {
  it.each<[string, Observations]>([
    ["rounded values", tenths],
    ["claims", claims],
    ["shares", shares],
    ["counts", seededValues(2000, (random) => poisson(random, 2))],
    ["an outlier and censoring", [...normals, 1e6, [0, null]]],
  ])("of %s is rebuilt exactly from its resolved model", async (_, data) => {
    const problem = await problemOf(data, { variant: "general" });
    const again = await problemOf(data, parseModel(JSON.parse(JSON.stringify(problem.model))));
    expect({ ...again, notes: [] }).toEqual({ ...problem, notes: [] });
  });

  it.each([
    [1e-9, 0],
    [1e9, 0],
    [2.54, 1e9],
  ])("changes only its units when the data are multiplied by %d and moved by %d", async (factor, shift) => {
    const move = (value: number) => shift + factor * value;
    const cases: [number[], string, string][] = [
      [tenths, "real", "real"],
      [claims.map((claim) => Math.ceil(100 * claim)), "positive", `${shift}:inf`],
      [shares.map((share) => 100 * share), "0:100", `${shift}:${move(100)}`],
    ];
    for (const [values, support, movedSupport] of cases) {
      const before = await problemOf(values, { support });
      const after = await problemOf(values.map(move), { support: movedSupport });
      expect([...after.data.cells.t1]).toEqual(close(before.data.cells.t1, 4));
      expect([...after.data.cells.t2]).toEqual(close(before.data.cells.t2, 4));
      expect(after.data.piles).toEqual(before.data.piles);
      const standardLaws = ({ model, units }: typeof before) => {
        const laws = [model.mean, model.base, model.dispersion].map((law) => Object.values(law).at(-1));
        const [mean, base, rate] = laws.map((law) => parseLaw(law));
        const standard = (eta: number) =>
          ({ normal: (eta - units.origin) / units.scale, gamma: eta - Math.log(units.scale) })[
            model.kernel
          ] ?? eta;
        const unit = model.kernel === "normal" ? units.scale ** 2 : 1;
        return [
          ...[mean, base].flatMap((law) => [0.1, 0.9].map((p) => standard(law.quantile(p)))),
          rate.mean / unit,
        ];
      };
      expect(standardLaws(after)).toEqual(close(standardLaws(before), 4));
    }
  });

  it("passes a few exact values with a stated model through unchanged", async () => {
    const values = [0.05, 0.11, 0.14, 0.2, 0.55, 0.62, 0.7, 0.93];
    const model = {
      kernel: "beta",
      base: "uniform(0, 1)",
      dispersion: "gamma(4, 0.2)",
      mean: 0.4,
      resolution: 0,
    };
    const problem = await problemOf(values, model);
    expect(problem).toMatchObject({ model: { ...model, piles: [] }, notes: [] });
    expect([...problem.data.cells.t1]).toEqual(values.map(Math.log));
  });

  it("with no data has mean 0 and sd 1 on the link scale", async () => {
    const { problem } = await priorProblem({ kernel: "gamma" });
    expect(problem).toMatchObject({
      units: { origin: 0, scale: 1 },
      model: { mean: { link: "normal(0, 1)" } },
    });
    expect(problem.data.cells.count).toHaveLength(0);
    expect(await problemOf([], problem.model)).toEqual(problem);
  });

  it.each<[Observations, RegExp]>([
    [[0.3, 0.1 + 0.2, 0.3], /all 3 values equal 0.3,/],
    [[3], /only one value, 3,.*--resolution, or laws for --base and --dispersion/],
    [Array<number>(50).fill(3), /all 50 values equal 3/],
    [
      [
        [1, null],
        [2, null],
      ],
      /censored on the same side/,
    ],
  ])("without a spread says what to supply, and takes it (case %#)", async (data, message) => {
    await expect(prepare(data)).rejects.toThrow(message);
    const { model } = await problemOf(data, { base: "normal(3, 1)", dispersion: "inv_gamma(3, 1)" });
    expect(model.mean).toBe("normal(3, 1)");
  });

  it.each<[Observations, PrepareOptions]>([
    [[3, 5], {}],
    [[3, 3, 3], { resolution: 1 }],
    [
      [
        [1, 2],
        [2, 4],
        [4, null],
      ],
      {},
    ],
    [
      [
        [null, 1],
        [2, null],
      ],
      {},
    ],
  ])("with very little data still has proper defaults (case %#)", async (data, options) => {
    const { model, notes } = await problemOf(data, options);
    expect(parseModel(model)).toEqual(model);
    expect(notes.join()).toContain("rests mostly on the default priors");
  });
});

describe("a prescribed mean", () => {
  // Mean 0, and a standard error of exactly 0.1.
  const values = Array.from({ length: 101 }, (_, i) => (i - 50) / Math.sqrt(850));

  it("that the data contradict is reported in standard errors", async () => {
    expect(await notesOf(values, { mean: 0.6 })).toMatch(/prescribed mean of 0.6.* 6 standard errors below/);
    expect(await notesOf(values, { mean: "normal(-1, 0.1)" })).toMatch(/7.1 standard errors above/);
  });

  it("is not reported when it is near, vague, or possible under censoring", async () => {
    expect(await notesOf(values, { mean: 0.15 })).not.toContain("conflict");
    expect(await notesOf(values, { mean: "normal(1, 1)" })).not.toContain("conflict");
    expect(await notesOf([...values, [0, null]], { mean: 0.6 })).not.toContain("conflict");
  });
});

it("says how many censored observations have limits that rule nothing out", async () => {
  const values = [...normals.map(Math.exp), [0, null], [0, null], [1, null]] as const;
  expect(await notesOf(values)).toMatch(/learns nothing from 2 censored observations/);
});
