import { beforeAll, expect, test } from "vitest";
import { BRIEF, expectRefusal, Folder, records } from "./cli";

const folder = new Folder();
const rows = Array.from({ length: 60 }, (_, i) => {
  const [x, site] = [Math.sin(3 * i), i % 6];
  const y = 1 + 2 * x + (i % 2) + 0.3 * Math.cos(7 * i * i);
  return [
    y.toFixed(5),
    x.toFixed(5),
    i % 2 ? "new" : "old",
    `00${site}`,
    (i * i) % (site + 2),
    i % 5 ? "TRUE" : "FALSE",
    0.4,
  ].join();
});
const data = folder.write(
  "data.csv",
  ["y,the x,arm,site,count,seen,se", ...rows, "1,NA,old,001,0,TRUE,1", ""].join("\n"),
);
const regress = (formula: string, ...words: string[]) =>
  folder.run("regress", data, "--formula", formula, ...BRIEF, ...words);
const LINEAR = "y ~ `the x` + arm";

beforeAll(() => {
  regress(LINEAR, "--out", "linear.dsba");
  regress("count ~ seen + (1 | site)", "--family", "poisson", "--out", "counts.dsba");
});

test("with no tuning, on threads, it converges on the coefficients, and the saved fit repeats its summary", () => {
  const { status, stdout } = folder.run(
    "regress",
    data,
    "--formula",
    LINEAR,
    "--seed",
    "1",
    "--threads",
    "2",
    "--json",
    "--out",
    "full.dsba",
  );
  const summary = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(summary).toMatchObject({
    converged: true,
    observations: 60,
    skipped: 1,
    mean: { estimate: 0, fixed: true },
  });
  expect(summary.coefficients.map(({ name }: { name: string }) => name)).toEqual([
    "(Intercept)",
    "`the x`",
    "armold",
  ]);
  [2, 2, -1].forEach((truth, j) =>
    expect(Math.abs(summary.coefficients[j].estimate - truth)).toBeLessThan(0.15),
  );
  expect(folder.run("summary", "full.dsba", "--json").stdout).toBe(stdout);
  expect(folder.run("summary", "full.dsba").stdout).toMatch(/armold +-[01]\.\d+ [^]*density of the errors/);
});

test("a model file and its flags set the priors, and a short run exits with 3", () => {
  folder.write("model.json", '{ "mean": 0, "base": "normal(0, 1)", "coefficients": "normal(0, 9)" }');
  const { status, stdout } = regress(
    LINEAR,
    "--model",
    "model.json",
    "--coefficients",
    '{"armold": "normal(5, 0.001)"}',
    "--json",
  );
  const { model, coefficients } = JSON.parse(stdout);
  expect([status, model.base]).toEqual([3, "normal(0, 1)"]);
  expect(coefficients[2].estimate).toBeCloseTo(5, 1);
});

test("predict gives new rows, groups, coefficients and the density", () => {
  const predict = (...words: string[]) => records(folder.run("predict", ...words).stdout);
  const [intercept, slope] = predict("linear.dsba", "--coefficients").map(({ estimate }) => Number(estimate));
  const [row, empty] = predict(
    "linear.dsba",
    "--newdata",
    folder.write("new.csv", "arm,the x\nnew,3\nold,\n"),
  );
  expect(Number(row.estimate)).toBeCloseTo(intercept + 3 * slope, 9);
  expect(Number(row.predictiveLower)).toBeLessThan(Number(row.lower));
  expect(empty).toMatchObject({ row: "2", estimate: "" });
  const visits = predict(
    "counts.dsba",
    "--newdata",
    folder.write("visits.csv", "seen,site\nTRUE,003\nFALSE,3\n"),
  );
  expect(visits.map(({ newGroup }) => newGroup)).toEqual(["0", "1"]);
  expect(predict("counts.dsba", "--effects").map(({ group }) => group)).toEqual([
    "000",
    "001",
    "002",
    "003",
    "004",
    "005",
  ]);
  const density = predict("linear.dsba", "--density", "-5:5:501");
  expect(density.reduce((sum, { estimate }) => sum + 0.02 * Number(estimate), 0)).toBeCloseTo(1, 2);
});

test("draws name the coefficients, and resuming gives those of a longer run", () => {
  const words = ["count ~ seen + (1 | site)", "--family", "poisson"] as const;
  regress(...words, "--draws", "60", "--out", "long.dsba");
  folder.run("resume", "counts.dsba", "--draws", "60", "--out", "resumed.dsba");
  const { stdout } = folder.run("draws", "resumed.dsba");
  expect(stdout).toMatch(/^\.chain,\.iteration,\.draw,mean,\(Intercept\),seenTRUE,atom\[1\]/);
  expect(stdout).toBe(folder.run("draws", "long.dsba").stdout);
});

test("compare prefers the formula that made the data", () => {
  regress("y ~ `the x`", "--out", "smaller.dsba");
  const ranked = JSON.parse(folder.run("compare", "smaller.dsba", "linear.dsba", "--json").stdout);
  expect(ranked.map(({ name }: { name: string }) => name)).toEqual(["linear.dsba", "smaller.dsba"]);
  expectRefusal(folder.run("compare", "counts.dsba", "linear.dsba"), /different data/);
});

test("report and plot show the coefficients", () => {
  expect(folder.run("report", "counts.dsba").stdout).toMatch(/seenTRUE[^]*<svg/);
  expect(folder.run("plot", "linear.dsba", "--figure", "coefficients").stdout).toMatch(/<svg[^]*armold/);
});

test("a meta-analysis reports a new study, and censored rows are counted", () => {
  expect(regress("y ~ 1", "--se", "se", "--mean", "normal(0, 3)").stdout).toMatch(
    /a new study's true effect/,
  );
  expect(JSON.parse(regress(LINEAR, "--event", "seen", "--json").stdout).censored).toBe(12);
});

test("bad input is named in one line", () => {
  expectRefusal(regress("y ~ sight"), /no column "sight"/);
  expectRefusal(regress("y ~ count + I(2 * count)"), /I\(2 \* count\) is collinear with count/);
  expectRefusal(regress("y ~ (1 | site)", "--family", "poisson"), /row 2: y is 1.3/);
  expectRefusal(
    regress("y ~ arm", "--model", folder.write("code.json", '{ "base": { "module": "./law.js" } }')),
    /never loads code/,
  );
  expectRefusal(
    folder.run("predict", "linear.dsba", "--newdata", folder.write("odd.csv", "arm,the x\nsham,1\n")),
    /row 2: arm has the unknown level "sham"/,
  );
  expectRefusal(folder.run("predict", "linear.dsba", "--effects"), /no groups/);
  expectRefusal(folder.run("sample", "linear.dsba"), /--newdata/);
});
