import { loadFit } from "@dsba/fit";
import { beforeAll, expect, test } from "vitest";
import { BRIEF, example, expectRefusal, Folder, records, type Outcome } from "./cli";

const MEAN = 664.7126;
const folder = new Folder();
const scores = example("school-scores");
let fitted: Outcome;

beforeAll(() => {
  fitted = folder.run("fit", scores, "--mean", String(MEAN), "--seed", "1", "--out", "known.dsba");
});

const known = () => loadFit(folder.read("known.dsba"));

test("a default fit converges and prints a plot, with nothing on standard error", () => {
  expect(fitted).toMatchObject({ status: 0, stderr: "" });
  expect(fitted.stdout).toMatch(/^score: 200 observations\nConverged/);
  expect(fitted.stdout).toMatch(/░.*╭/);
  expect(fitted.stdout).toMatch(/mean +664\.7126 +fixed/);
  expect(fitted.stdout).not.toContain("\x1b");
});

test("summary repeats the fit's output, and as JSON is the library's", () => {
  expect(folder.run("summary", "known.dsba").stdout).toBe(fitted.stdout);
  const summary = JSON.parse(folder.run("summary", "known.dsba", "--json", "--level", "0.8").stdout);
  expect(summary).toEqual(JSON.parse(JSON.stringify(known().summary({ level: 0.8 }))));
});

test("every draw's atoms and weights give the prescribed mean", () => {
  const draws = records(folder.run("draws", "known.dsba", "--density", "-3,600").stdout);
  const posterior = known();
  expect(draws).toHaveLength(posterior.length);
  expect(Object.keys(draws[0]).slice(0, 4)).toEqual([".chain", ".iteration", ".draw", "mean"]);
  const atoms = Object.keys(draws[0]).filter((name) => name.startsWith("atom"));
  const means = draws.map((draw) =>
    atoms.reduce((sum, atom) => sum + Number(draw[atom]) * Number(draw[atom.replace("atom", "weight")]), 0),
  );
  expect(Math.max(...means.map((mean) => Math.abs(mean / MEAN - 1)))).toBeLessThan(1e-12);
  const density = draws.reduce((sum, draw) => sum + Number(draw["density[2]"]), 0) / draws.length;
  expect(density / posterior.density(600)[0].estimate).toBeCloseTo(1, 9);
});

test("CmdStan's format has one file a chain, with its comments and dotted indices", () => {
  folder.run("draws", "known.dsba", "--format", "cmdstan", "--out", "chain.csv");
  const lines = folder.read("chain_3.csv").toString().trimEnd().split("\n");
  const { draws } = known().record.run;
  const comments = lines.filter((line) => line.startsWith("#")).map((line) => line.slice(1).trim());
  expect(comments).toEqual(
    expect.arrayContaining([`num_samples = ${draws}`, "save_warmup = 0", "thin = 1", "id = 3"]),
  );
  const rows = records(lines.slice(comments.length).join("\n"));
  expect(rows).toHaveLength(draws);
  const table = known().drawsTable();
  expect(Number(rows[0]["atom.2"])).toBe(table.row(2 * draws)[table.columns.indexOf("atom[2]")]);
});

test("predict takes negative points and grids, and keeps every digit", () => {
  const { stdout } = folder.run("predict", "known.dsba", "--density", "-3,-1.7,500:700:3", "--level", "0.9");
  const rows = known()
    .density([-3, -1.7, 500, 600, 700], { level: 0.9 })
    .map(({ at, estimate, lower, upper }) => [at, estimate, lower, upper].join());
  expect(stdout).toBe(["at,estimate,lower,upper", ...rows, ""].join("\n"));
});

test("predict names each of several quantities, which agree with one another", () => {
  const asked = "--cdf 600 --survival 600 --probability 600:inf --quantile 0.9 --shortfall 0.9 --sd --modes";
  const rows = records(folder.run("predict", "known.dsba", ...asked.split(" ")).stdout);
  const total = (name: string) =>
    rows.filter(({ quantity }) => quantity === name).reduce((sum, { estimate }) => sum + Number(estimate), 0);
  expect(total("cdf") + total("survival")).toBeCloseTo(1, 9);
  expect(total("probability")).toBeCloseTo(total("survival"), 9);
  expect(total("shortfall")).toBeGreaterThan(total("quantile"));
  expect(total("sd")).toBe(known().sd().estimate);
  expect(total("modes")).toBeCloseTo(1, 9);
});

test("simulated values have the prescribed mean, and score reads the fitted column", () => {
  const { stdout } = folder.run("sample", "known.dsba", "--size", "20000", "--seed", "2");
  const values = records(stdout).map(({ score }) => Number(score));
  expect(Math.abs(values.reduce((sum, value) => sum + value) / 20000 - MEAN)).toBeLessThan(
    (4 * 140) / Math.sqrt(20000),
  );
  const heldOut = JSON.parse(
    folder.pipe("id,score\n1,600\n2,NA\n", "score", "known.dsba", "-", "--json").stdout,
  );
  expect(heldOut).toMatchObject({ observations: 1, skipped: 1 });
  expect(heldOut.total).toBeCloseTo(Math.log(known().density(600)[0].estimate), 2);
});

test("compare ranks a wrong mean last, and refuses other data", () => {
  folder.run("fit", scores, ...BRIEF, "--mean", "500", "--base", "uniform(300, 700)", "--out", "wrong.dsba");
  const { stdout, stderr } = folder.run("compare", "wrong.dsba", "known.dsba");
  expect(stdout).toMatch(/known.dsba +0\.0 .*\nwrong.dsba +-\d[^]*known.dsba predicts best/);
  expect(stderr).toMatch(/wrong.dsba: the chains did not converge/);
  folder.run("fit", example("galaxies"), ...BRIEF, "--out", "other.dsba");
  expectRefusal(folder.run("compare", "known.dsba", "other.dsba"), /different data/);
});

test("plot writes SVG, and a PNG in which the title is drawn", () => {
  expect(folder.run("plot", "known.dsba", "--figure", "tree").stdout).toMatch(/^<svg xmlns/);
  const [first, second] = ["A", "B"].map((title) => {
    folder.run("plot", "known.dsba", "--title", title, "--width", "300", "--out", "figure.png");
    return folder.read("figure.png");
  });
  expect(first.toString("latin1", 1, 4)).toBe("PNG");
  expect(first.readUInt32BE(16)).toBe(600);
  expect(first.equals(second)).toBe(false);
});

test("a closed pipe ends quietly", async () => {
  const { child, ended } = folder.start("draws", "known.dsba");
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await ended).toEqual({ status: 0, stderr: "" });
  const help = folder.start("--help");
  help.child.stdout.destroy();
  expect(await help.ended).toEqual({ status: 0, stderr: "" });
});

test("a truncated or foreign fit file is refused", () => {
  folder.write("cut.dsba", folder.read("known.dsba").subarray(0, 5000));
  expectRefusal(folder.run("summary", "cut.dsba"), /cut.dsba: .*truncated/);
  expectRefusal(folder.run("draws", scores), /not a dsba fit file/);
});
