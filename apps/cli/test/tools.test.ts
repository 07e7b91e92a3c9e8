import { cpSync, readdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { limits } from "@dsba/fit";
import { expect, test } from "vitest";
import { BRIEF, BUILT, example, expectRefusal, Folder, records } from "./cli";

const folder = new Folder();

test("approximate splits a uniform law evenly", () => {
  const { stdout } = folder.run("approximate", "--distribution", "uniform(-4, 4)", "--depth", "1", "--json");
  expect(JSON.parse(stdout)).toMatchObject({
    atoms: [-2, 2],
    weights: [0.5, 0.5],
    lastRow: [-2, 0, 2],
    w1: 1,
    w2: expect.closeTo(2 / Math.sqrt(3), 12),
  });
});

test("approximate weighs a sample by its frequencies, and counts what it skips", () => {
  const { stdout, stderr } = folder.pipe(
    "y,n\n1,2\n4,1\nNA,3\n10,1\n",
    "approximate",
    "--frequency",
    "n",
    "--depth",
    "1",
  );
  expect(stdout).toBe("atom,weight\n2,0.75\n10,0.25\n");
  expect(stderr).toContain("1 row skipped");
  expectRefusal(folder.run("approximate", "--distribution", "student_t(1, 0, 1)", "--depth", "2"), /mean/);
});

test("the prior's means follow the law prescribed for them", () => {
  const { stdout } = folder.run(
    "prior",
    "--mean",
    "normal(5, 2)",
    "--depth",
    "2",
    "--draws",
    "4000",
    "--seed",
    "1",
    "--csv",
  );
  const squares = records(stdout).map(({ mean }) => (Number(mean) - 5) ** 2);
  const variance = squares.reduce((sum, square) => sum + square) / 4000;
  expect(Math.abs(variance / 4 - 1)).toBeLessThan(4 * Math.sqrt(2 / 4000));
});

test("prior prints a summary and saves a figure", () => {
  const { stdout } = folder.run(
    "prior",
    "--kernel",
    "beta",
    "--mean",
    "0.3",
    "--seed",
    "1",
    "--out",
    "prior.svg",
  );
  expect(stdout).toMatch(/░[^]*mean +0\.3 +fixed[^]*beta kernel/);
  expect(folder.read("prior.svg").toString()).toContain("Draws from the prior");
});

test("help states the library's limits", () => {
  const help = folder.run("fit", "--help").stdout.replace(/\s+/g, " ");
  expect(help).toContain(`n up to ${limits.depth};`);
  expect(help).toContain(`chains, up to ${limits.chains} `);
  expect(help).toContain(`a chain, up to ${limits.iterations.toLocaleString("en")};`);
});

test("help and fit run without the code for figures, xlsx and Parquet, and with no other package", () => {
  cpSync(dirname(BUILT), folder.path("dist"), { recursive: true });
  const remove = (pattern: RegExp) => {
    const found = readdirSync(folder.path("dist")).filter((name) =>
      pattern.test(folder.read(`dist/${name}`).toString()),
    );
    expect(found).not.toEqual([]);
    found.forEach((name) => rmSync(folder.path(`dist/${name}`)));
  };
  [/<figcaption>/, /sharedStrings/, /DELTA_BINARY_PACKED/].forEach(remove);
  cpSync(example("galaxies"), folder.path("galaxies.csv"));
  expect(
    folder.shell(`"$NODE" dist/dsba.js fit galaxies.csv ${BRIEF.join(" ")} --threads 2`).stdout,
  ).toContain("82 observations");
  remove(/WebAssembly|not a dsba fit file/);
  expect(folder.shell('"$NODE" dist/dsba.js fit --help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Examples:"),
  });
});

test("a prior with a mean far from the default base law is drawn, with a note on that law", () => {
  const { stdout, stderr } = folder.run("prior", "--mean", "664.7", "--draws", "50", "--json");
  expect(JSON.parse(stdout).quantiles[1].estimate).toBeCloseTo(664.7, -1);
  expect(stderr).toContain("pass --base");
});

test("a mean or a base law in the wrong units is refused in one line", () => {
  expectRefusal(folder.run("fit", example("school-scores"), "--mean", "66470"), /standard errors.*units/);
  expectRefusal(
    folder.run("regress", example("cats"), "--formula", "heart ~ body", "--base", "normal(100, 1)"),
    /a mean of 0 is too far from 100/,
  );
});

test("the wrong kind of file is named, whether it is given to fit or to score", () => {
  folder.run("fit", example("school-shares"), "--column", "meals", ...BRIEF, "--out", "shares.dsba");
  expectRefusal(folder.run("fit", "shares.dsba"), /a saved dsba fit/);
  expectRefusal(
    folder.run("score", "shares.dsba", example("galaxies")),
    /galaxies.csv: row 2: 9172 is outside/,
  );
});
