import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Folder } from "./cli";

/** Files that a release wrote, each beside the draws that it printed for them. They must never be made again. */
const stored = (name: string) => readFileSync(new URL(`fixtures/format-1/${name}`, import.meta.url));
const folder = new Folder();
const NOT_CONVERGED = 3;

test.each([
  ["density", []],
  ["groups", ["--group", "b"]],
  ["regression", []],
])("a %s file of format 1 keeps its draws, is reported, and resumes", (kind, group) => {
  const file = folder.write(`${kind}.dsba`, stored(`${kind}.dsba`));
  const draws = () => folder.run("draws", file, ...group).stdout.split("\n");
  const expected = stored(`${kind}.csv`).toString().split("\n");
  expect(draws()).toEqual(expected);

  folder.run("report", file, "--out", `${kind}.html`);
  expect(folder.read(`${kind}.html`).toString()).toContain("dsba");

  expect(folder.run("resume", file, "--draws", "30").status).toBe(NOT_CONVERGED);
  expect(draws()).toHaveLength(expected.length + 2 * 10);
  expect(draws().slice(0, 21)).toEqual(expected.slice(0, 21));
});

test("a checkpoint of format 1 resumes", () => {
  const file = folder.write("checkpoint.dsba", stored("checkpoint.dsba"));
  folder.run("resume", file);
  expect(folder.run("draws", file).stdout.trimEnd().split("\n")).toHaveLength(1 + 20);
});
