import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import {
  decodeFit,
  encodeFit,
  loadFit,
  loadGroups,
  Posterior,
  resumeGroups,
  type GroupFits,
  type RunState,
} from "@dsba/fit";
import { expect, test, vi } from "vitest";
import { BRIEF, example, expectRefusal, Folder } from "./cli";

const folder = new Folder();
const FIT = ["fit", example("galaxies"), ...BRIEF];
const hashOf = (draws: object) => createHash("sha256").update(encodeFit("draws", draws)).digest("hex");
const drawsIn = (name: string) => hashOf(loadFit(folder.read(name)).record.draws);

/** Starts a run that would take minutes, and stops it once it has a checkpoint. */
async function interrupt(out: string, checkpoint: string, signal: NodeJS.Signals, fit = FIT) {
  const { child, ended } = folder.start(...fit, "--depth", "5", "--draws", "1000000", "--out", out);
  try {
    await vi.waitUntil(() => existsSync(folder.path(checkpoint)), { timeout: 60_000, interval: 10 });
  } finally {
    child.kill(signal);
  }
  return ended;
}

test("resuming a finished fit gives the draws of a longer run", () => {
  folder.run(...FIT, "--out", "short.dsba");
  folder.run(...FIT, "--draws", "100", "--out", "long.dsba");
  folder.run("resume", "short.dsba", "--draws", "100");
  expect(drawsIn("short.dsba")).toEqual(drawsIn("long.dsba"));
});

function iterationsIn(checkpoint: string): number[] {
  const { state } = decodeFit(folder.read(checkpoint)).content as { state: RunState<unknown> };
  return state.chains.each.map(({ progress }) => progress.iteration);
}

test("after Ctrl-C or a kill, resume gives the draws of an uninterrupted run", async () => {
  folder.write("old.dsba", "an earlier fit");
  const [stopped] = await Promise.all([
    interrupt("new.dsba", "new.dsba", "SIGINT"),
    interrupt("old.dsba", "old.dsba.checkpoint", "SIGKILL"),
  ]);
  expect(stopped).toEqual({
    status: 130,
    stderr: "dsba: interrupted; continue with: dsba resume new.dsba\n",
  });
  expectRefusal(folder.run("summary", "new.dsba"), /unfinished run.*dsba resume new.dsba/);
  expect(folder.read("old.dsba").toString()).toBe("an earlier fit");

  const draws = String(Math.max(...["new.dsba", "old.dsba.checkpoint"].flatMap(iterationsIn)));
  folder.run(...FIT, "--depth", "5", "--draws", draws, "--threads", "2", "--out", "whole.dsba");
  for (const name of ["new.dsba", "old.dsba"]) {
    folder.run("resume", name, "--draws", draws);
    expect(drawsIn(name)).toBe(drawsIn("whole.dsba"));
    expect(existsSync(folder.path(`${name}.checkpoint`))).toBe(false);
  }
});

test("a killed fit of groups resumes, in the command and in the library, to the draws of a whole run", async () => {
  const byGroup = ["fit", example("cats"), "--column", "heart", "--by", "sex", ...BRIEF];
  await interrupt("killed.dsba", "killed.dsba", "SIGKILL", byGroup);
  const checkpoint = folder.read("killed.dsba");
  const { groups } = decodeFit(checkpoint).content as { groups: { fit: { state?: RunState<unknown> } }[] };
  const draws = Math.max(
    ...groups.flatMap(({ fit }) => fit.state?.chains.each.map(({ progress }) => progress.iteration) ?? []),
  );
  folder.run(...byGroup, "--depth", "5", "--draws", String(draws), "--out", "groups.dsba");
  const summary = JSON.parse(folder.run("resume", "killed.dsba", "--draws", String(draws), "--json").stdout);
  expect(summary).toMatchObject({ by: "sex", observations: 144 });

  const hashes = (fits: GroupFits) =>
    Array.from(fits, ([name, fit]) => [name, fit instanceof Posterior && hashOf(fit.record.draws)]);
  const whole = hashes(loadGroups(folder.read("groups.dsba")));
  expect(whole).toEqual([
    ["F", expect.any(String)],
    ["M", expect.any(String)],
  ]);
  expect(hashes(loadGroups(folder.read("killed.dsba")))).toEqual(whole);
  expect(hashes(await resumeGroups(checkpoint, { draws, threads: 1 }))).toEqual(whole);
});
