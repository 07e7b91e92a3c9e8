import { type RegressOptions, type Rows, parseRegressionModel } from "@dsba/regression";
import { InputError, normal } from "@dsba/sba-core";
import { expect, test } from "vitest";
import { briefly } from "./brief";
import { table } from "./small-cases";

const grouped = "y ~ x + (1 | g)";
const refusals: [string, Rows, RegressOptions, RegExp][] = [
  [
    "an unknown variable",
    table,
    { formula: "y ~ exposur" },
    /unknown variable "exposur"; did you mean "exposure"/,
  ],
  ["an inherited name", table, { formula: "y ~ toString" }, /unknown variable "toString"/],
  [
    "collinear columns",
    table,
    { formula: "y ~ se + x + I(2 * x + 1)" },
    /I\(2 \* x \+ 1\) is collinear with \(Intercept\), x;/,
  ],
  [
    "a constant",
    { ...table, k: table.x.map(() => 0.1) },
    { formula: "y ~ x + k" },
    /k is collinear with \(Intercept\);/,
  ],
  ["a column of zeros", table, { formula: "y ~ I(0 * x)" }, /is 0 in every row/],
  ["too few rows", table, { formula: "y ~ x * se * exposure" }, /only 6 rows/],
  [
    "a constant response",
    { ...table, y: table.x.map(() => 3.3) },
    { formula: "y ~ x" },
    /fits the response exactly/,
  ],
  [
    "no observed response",
    { ...table, hit: table.x.map(() => 0) },
    { formula: "y ~ x", event: "hit" },
    /censored on the same side/,
  ],
  ["a law of no width", table, { formula: "y ~ x", coefficients: "normal(5, 1e-30)" }, /too narrow/],
  ["an exact fit", table, { formula: "I(3 * x) ~ x" }, /fits the response exactly/],
  [
    "a factor with one level",
    { ...table, k: table.g.map(() => "a") },
    { formula: "y ~ k" },
    /k is "a" in every row/,
  ],
  [
    "a word among numbers",
    { ...table, x: [1, 2, "n/a", 4, 5, 7] },
    { formula: "y ~ x" },
    /row 3: x is "n\/a"/,
  ],
  ["a text response", table, { formula: "g ~ x" }, /row 1: g is "a" where a number belongs/],
  [
    "a logarithm of 0",
    table,
    { formula: "y ~ log(count)", rowNumbers: [7, 8, 9, 10, 11, 12] },
    /row 7: log\(count\) is -Infinity/,
  ],
  ["unequal columns", { x: [1, 2], y: [1, 2, 3] }, { formula: "y ~ x" }, /"x" is not an array of 3 values/],
  ["no complete rows", { x: [null, null], y: [1, 2] }, { formula: "y ~ x" }, /x is always missing/],
  [
    "a fractional count",
    table,
    { formula: grouped, family: "poisson" },
    /row 1: y is -0.9; a Poisson response/,
  ],
  [
    "a Bernoulli response of 3",
    table,
    { formula: "count ~ (1 | g)", family: "binomial" },
    /row 2: count is 3; a binomial response is 0 or 1/,
  ],
  [
    "more successes than trials",
    table,
    { formula: "trials ~ (1 | g)", family: "binomial", trials: "count" },
    /row 1: trials is 2/,
  ],
  ["counts with no groups", table, { formula: "count ~ x", family: "poisson" }, /no random intercept/],
  ["trials for a normal response", table, { formula: "cbind(count, trials) ~ x" }, /--family binomial/],
  [
    "a standard error of 0",
    table,
    { formula: "y ~ 1", se: "count" },
    /row 1: count is 0; give a standard error/,
  ],
  ["an event of 3", table, { formula: "y ~ x", event: "count" }, /row 2: count is 3; give 1/],
  [
    "reversed limits",
    table,
    { formula: "~ x", lower: "to", upper: "from" },
    /row 2: the response lies from Infinity to 1/,
  ],
  ["censoring in groups", table, { formula: grouped, event: "hit" }, /cannot have a random intercept/],
  ["groups of one row", table, { formula: "y ~ (1 | x)" }, /every group has one row/],
  ["a mean other than 0", table, { formula: "y ~ x", mean: 1 }, /errors and effects have mean 0/],
  ["another kernel", table, { formula: "y ~ x", kernel: "gamma" }, /use the normal kernel/],
  [
    "a law for no coefficient",
    table,
    { formula: "y ~ x + g", coefficients: { gB: "normal(0, 1)" } },
    /unknown coefficient "gB"/,
  ],
  [
    "a misspelt key",
    table,
    { formula: "y ~ x", coeficients: "normal(0, 1)" } as RegressOptions,
    /did you mean "coefficients"/,
  ],
];

test.each(refusals)("%s is refused by name", async (_, rows, options, cause) => {
  const error = await briefly(rows, options).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(String(error)).toMatch(cause);
});

test("a factor with more levels than the limit is refused before its columns are made", async () => {
  const y = Array.from({ length: 20_000 }, (_, i) => Math.sin(i));
  await expect(briefly({ y, id: y.map((_, i) => `p${i}`) }, { formula: "y ~ id" })).rejects.toThrow(
    /20000 coefficients.*drop id/,
  );
});

test("a model file cannot name code, or anything but the model", () => {
  expect(() => parseRegressionModel({ base: { module: "./law.js" } })).toThrow(/never loads code/);
  expect(() => parseRegressionModel({ coefficients: { x: { module: "./law.js" } } })).toThrow(
    /never loads code/,
  );
  expect(() => parseRegressionModel({ seed: 1 })).toThrow(/unknown key "seed"/);
});

test("incomplete rows are skipped and counted, in columns or in row objects", async () => {
  const rows = table.y.map((y, i) => ({ y, x: String(table.x[i]), g: table.g[i], unused: null }));
  const holes = [{ y: NaN, x: 1, g: "a" }, { y: 1, x: "NA", g: "d" }, { y: 1, x: 1, g: "" }, { y: 1 }];
  const [whole, holed] = await Promise.all(
    [table, [...holes, ...rows]].map((data) => briefly(data, { formula: "y ~ x + g" })),
  );
  expect(holed.summary()).toEqual({ ...whole.summary(), skipped: 4 });
});

test("equal ways to state a response give equal fits", async () => {
  const same = async (first: RegressOptions, second: RegressOptions) => {
    const data = {
      ...table,
      word: table.hit.map((hit) => (hit ? "yes" : "no")),
      end: table.se.map((se, i) => (table.hit[i] ? se : null)),
    };
    expect((await briefly(data, first)).coefficients()).toEqual((await briefly(data, second)).coefficients());
  };
  const family = "binomial";
  await same({ formula: "hit ~ (1 | g)", family }, { formula: "word ~ (1 | g)", family });
  await same(
    { formula: "count ~ (1 | g)", family, trials: "trials" },
    { formula: "cbind(count, trials - count) ~ (1 | g)", family },
  );
  await same(
    { formula: "log(se) ~ x", event: "hit" },
    { formula: "log(time) ~ x", lower: "se", upper: "end" },
  );
  await same(
    { formula: "y ~ x", coefficients: "normal(0, 2)" },
    { formula: "y ~ x", coefficients: normal(0, 2) },
  );
});

test("a prediction names an unseen level, and leaves an incomplete row empty", async () => {
  const posterior = await briefly(table, { formula: "y ~ x + g" });
  expect(() =>
    posterior.predict([
      { x: 1, g: "a" },
      { x: 1, g: "zebra" },
    ]),
  ).toThrow(/row 2: g has the unknown level "zebra"/);
  expect(() => posterior.predict([{ x: 1 }])).toThrow(/unknown variable "g"/);
  const [missing, complete] = posterior.predict({ x: [null, 2], g: ["a", "c"] });
  const [intercept, slope, , level] = posterior.coefficients().map(({ estimate }) => estimate);
  expect(missing.estimate).toBeNaN();
  expect(complete.estimate).toBeCloseTo(intercept + 2 * slope + level, 10);
});
