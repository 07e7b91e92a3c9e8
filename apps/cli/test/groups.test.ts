import { beforeAll, expect, test } from "vitest";
import { BRIEF, expectRefusal, Folder, records, type Outcome } from "./cli";

const folder = new Folder();
const NAMES = ["=1+1", "<script>", "red\x1b[31m\x9b"];
let fitted: Outcome;

beforeAll(() => {
  const rows = NAMES.flatMap((name, k) =>
    Array.from({ length: 30 }, (_, i) => `${name},${10 * (k + 1) + Math.sin(i * i)}`),
  );
  folder.write("data.csv", ["team,=2+2", ...rows, "lost,NA", ",4"].join("\n"));
  folder.write("means.csv", 'team,mean\n=1+1,10.1\n<script>,"normal(20, 0.01)"\n');
  fitted = folder.run(
    "fit",
    "data.csv",
    "--by",
    "team",
    "--means",
    "means.csv",
    ...BRIEF,
    "--out",
    "teams.dsba",
  );
});

test("one bad group does not lose the others, and each has its own mean", () => {
  expect(fitted.status).toBe(3);
  expect(fitted.stdout).toMatch(/lost +FAILED/);
  expect(fitted.stderr).toMatch(/"lost" could not be fitted/);
  expect(JSON.parse(folder.run("summary", "teams.dsba", "--json").stdout)).toMatchObject({
    by: "team",
    observations: 90,
    skipped: 1,
    groups: [
      { name: NAMES[0], mean: { estimate: 10.1, fixed: true } },
      { name: NAMES[1], model: { mean: "normal(20, 0.01)" } },
      { mean: { estimate: expect.closeTo(30, 0), fixed: false } },
      { name: "lost", error: expect.stringContaining("missing value") },
    ],
  });
});

test("names stay text in a terminal, a spreadsheet and a page", () => {
  const predicted = folder.run("predict", "teams.dsba", "--quantile", "0.5").stdout;
  expect(
    records(predicted)
      .map(({ group }) => group)
      .slice(0, 2),
  ).toEqual([`"'=1+1"`, "<script>"]);
  expect(folder.run("sample", "teams.dsba", "--group", "=1+1").stdout).toMatch(/^"'=2\+2"\n/);
  const json = folder.run("summary", "teams.dsba", "--json").stdout;
  expect((fitted.stdout + fitted.stderr + predicted + json).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  const page = folder.run("report", "teams.dsba").stdout;
  expect(page).toContain("&lt;script");
  expect(page).not.toContain("<script");
  expect(page).toContain("dsba fit data.csv --by team");
});

test("draws need a group, and resuming extends every group", () => {
  expectRefusal(folder.run("draws", "teams.dsba"), /choose one with --group/);
  const resumed = JSON.parse(
    folder.run("resume", "teams.dsba", "--draws", "60", "--threads", "1", "--out", "more.dsba", "--json")
      .stdout,
  );
  expect(resumed).toMatchObject({ by: "team", groups: [{ draws: 60 }, { draws: 60 }, { draws: 60 }, {}] });
});
