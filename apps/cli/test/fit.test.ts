import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { decodeFit } from "@dsba/fit";
import { expect, test } from "vitest";
import { BRIEF, example, expectRefusal, Folder, records } from "./cli";

const folder = new Folder();
const galaxies = example("galaxies");
const velocities = readFileSync(galaxies, "utf8").trim().split("\n").slice(1);

test("a run that has not converged is saved, printed and marked, with status 3", () => {
  const { status, stdout, stderr } = folder.run("fit", galaxies, ...BRIEF, "--out", "short.dsba");
  expect(status).toBe(3);
  expect(stdout).toContain("NOT CONVERGED");
  expect(stderr).toContain("did not converge");
  expect(decodeFit(folder.read("short.dsba")).kind).toBe("density");
});

test("an untidy gzipped table on standard input gives the clean file's fit, on any threads", () => {
  const untidy = [
    "Corona Borealis",
    "",
    "id;velocity",
    ...velocities.map((value, i) => `${i}; ${value},0`),
    "82;NA",
  ];
  const piped = folder.pipe(
    gzipSync(untidy.join("\r\n")),
    "fit",
    "--column",
    "VELOCITY",
    ...BRIEF,
    "--threads",
    "2",
    "--json",
  );
  const clean = JSON.parse(folder.run("fit", galaxies, ...BRIEF, "--json").stdout);
  expect(JSON.parse(piped.stdout)).toEqual({ ...clean, skipped: 1 });
});

test("flags override the model file, and every key has one", () => {
  const file = folder.write(
    "model.json",
    JSON.stringify({ mean: 1, depth: 6, variant: "general", merge: true, concentration: 2 }),
  );
  const flags = {
    mean: -5,
    support: "real",
    kernel: "normal",
    base: { link: "normal(20000, 9000)" },
    dispersion: { precisionShape: 3, rate: "gamma(1, 0.000001)" },
    resolution: 2,
    rounding: "spread",
  };
  const words = Object.entries(flags).flatMap(([key, value]) => [
    `--${key}`,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  const { stdout } = folder.run(
    "fit",
    galaxies,
    "--model",
    file,
    ...words,
    "--dispersion-atoms",
    "2",
    "--piles",
    "none",
    "--no-merge",
    ...BRIEF,
    "--json",
  );
  expect(JSON.parse(stdout).model).toEqual({
    ...flags,
    depth: 2,
    variant: "general",
    concentration: 2,
    dispersionAtoms: 2,
    piles: [],
    merge: false,
  });
});

test("censoring reads the same from an event column as from limits", () => {
  const rows = records(readFileSync(example("lung"), "utf8"));
  const limits = ["from,to", ...rows.map(({ days, event }) => `${days},${event === "1" ? days : ""}`)].join(
    "\n",
  );
  const byLimits = JSON.parse(
    folder.pipe(limits, "fit", "--lower", "from", "--upper", "to", ...BRIEF, "--json").stdout,
  );
  const byEvent = JSON.parse(
    folder.run("fit", example("lung"), "--event", "event", ...BRIEF, "--json").stdout,
  );
  expect(byEvent).toEqual({ ...byLimits, label: "days", censored: 63 });
});

test("the saved command repeats a fit that was given no seed", () => {
  const file = folder.write("it's $HOME.csv", readFileSync(galaxies));
  folder.run("fit", file, ...BRIEF.slice(2), "--mean", "normal(21000, 100)", "--out", "first.dsba");
  const first = folder.read("first.dsba");
  folder.write("first.dsba", "");
  folder.shell((decodeFit(first).content as { command: string }).command);
  expect(folder.read("first.dsba").equals(first)).toBe(true);
});

folder.write("empty.csv", "");
folder.write("text.csv", "y\n1\n2\nthree\n4\n");
folder.write("typo.json", '{ "deepth": 3 }');

test.each<[string[], RegExp]>([
  [["empty.csv"], /empty/],
  [["absent.csv"], /cannot read absent.csv: no such file/],
  [["text.csv"], /text.csv: row 4.*three/],
  [[example("faithful")], /several numeric columns.*"eruptions", "waiting"/],
  [[galaxies, "--column", "velocty"], /did you mean "velocity"/],
  [[galaxies, "--support", "positive", "--mean", "-1"], /mean.*support/],
  [[galaxies, "--mean", "20,5"], /decimal point/],
  [[galaxies, "--depth", "30"], /over the limit.*would need/],
  [[galaxies, "--draws", "1e9"], /over the limit.*would need/],
  [[galaxies, "--model", "typo.json"], /deepth/],
  [[galaxies, "--base", '{"module": "node:fs"}'], /never loads code/],
  [[galaxies, "--maen", "1"], /unknown option.*--mean/],
])("bad input gets one line, and leaves the output whole: %j", (words, cause) => {
  folder.write("earlier.dsba", "earlier");
  expectRefusal(folder.run("fit", ...words, "--out", "earlier.dsba"), cause);
  expect(folder.read("earlier.dsba").toString()).toBe("earlier");
  expect(readdirSync(folder.root).filter((name) => name.includes("earlier"))).toEqual(["earlier.dsba"]);
});

test("an unwritable output is found before the data are read", () => {
  expectRefusal(folder.run("fit", "text.csv", "--out", "nowhere/fit.dsba"), /cannot write nowhere/);
});

test("no input is overwritten, under any of its names", () => {
  const data = folder.write("data.csv", "1\n2\n3\n");
  const model = folder.write("free.json", "{}");
  symlinkSync(data, folder.path("soft"));
  linkSync(folder.path(data), folder.path("hard"));
  for (const out of ["soft", "hard", model])
    expectRefusal(folder.run("fit", data, "--model", model, "--out", out), /is an input/);
  expectRefusal(folder.shell("dsba fit - --out data.csv < data.csv"), /is an input/);
  expectRefusal(folder.run("report", "short.dsba", "--out", "./short.dsba"), /is an input/);
  expect(folder.read(data).toString()).toBe("1\n2\n3\n");
});
