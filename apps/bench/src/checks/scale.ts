import type { Summary } from "@dsba/fit";
import { median } from "simple-statistics";
import { testMixture } from "../accuracy/truths";
import type { Check } from "../harness/check";
import { writeCsv } from "../harness/csv";
import { appPath } from "../harness/paths";
import { type Reading, judge } from "../harness/readings";
import { dsba, runNode } from "../harness/timing";

const SEEDS = [1, 2, 3, 4, 5];

const fileOf = (rows: number) => writeCsv(`rows-${rows}`, { y: testMixture.sample(rows, 1) });

function fitFile(rows: number): { readings: Reading[]; withoutReading: number } {
  const file = fileOf(rows);
  const read = (reader: string) => {
    const { stdout, cpu } = runNode([appPath("scripts", "read-csv.js"), reader, file]);
    if (Number(stdout) < rows) throw new Error(`${reader} read ${stdout.trim()} rows of ${rows}`);
    return cpu;
  };
  const [ours, bare] = ["dsba", "papaparse"].map((reader) => Math.min(read(reader), read(reader)));
  const fits = SEEDS.map((seed) => {
    const run = dsba("fit", file, "--threads", 1, "--seed", seed, "--json");
    return { ...run, ...(JSON.parse(run.stdout) as Summary) };
  });
  const largest = (of: (fit: (typeof fits)[number]) => number) => Math.max(...fits.map(of));
  const cpu = median(fits.map((fit) => fit.cpu));
  const readings: Reading[] = [
    { what: "a whole default fit", value: cpu, unit: " s" },
    { what: "the slowest seed", value: largest((fit) => fit.cpu), unit: " s" },
    { what: "fits that converged", value: fits.filter((fit) => fit.converged).length, atLeast: SEEDS.length },
    { what: "peak memory", value: largest((fit) => fit.megabytes), unit: " MB", atMost: 500 },
    { what: "reading alone", value: ours, unit: " s" },
    { what: "reading, against Papa Parse splitting the rows", value: ours / bare, unit: "×", atMost: 1.5 },
    { what: "cells", value: largest((fit) => fit.merging.cells) },
    {
      what: "sd of the log-likelihood's error from merging",
      value: largest((fit) => fit.merging.error),
      atMost: 0.2,
    },
  ];
  return {
    readings: readings.map((each) => ({ ...each, what: `${rows.toLocaleString("en")} rows: ${each.what}` })),
    withoutReading: cpu - ours,
  };
}

function rowsReadings(rows: number): Reading[] {
  const [small, large] = [fitFile(rows), fitFile(10 * rows)];
  const value = large.withoutReading / small.withoutReading;
  const growth = { what: "Time for ten times the rows, less reading", value, unit: "×", atMost: 3 };
  return [...small.readings, ...large.readings, growth];
}

function threadsReadings(draws: number, repeats: number, atLeast?: number): Reading[] {
  const file = fileOf(1e4);
  const wall = (threads: number) =>
    dsba("fit", file, "--draws", draws, "--seed", 1, "--threads", threads).wall;
  const pairs = Array.from({ length: repeats }, () => [wall(1), wall(2)]);
  return [
    {
      what: `Four chains of ${draws.toLocaleString("en")} draws on 10,000 rows, one thread, by the clock`,
      value: median(pairs.map(([one]) => one)),
      unit: " s",
    },
    {
      what: "Their speed on two threads against one",
      value: median(pairs.map(([one, two]) => one / two)),
      unit: "×",
      atLeast,
    },
  ];
}

export const scale: Check<Reading[]> = {
  summary: "time and memory on millions of rows, and the gain from a second thread",
  timed: true,
  cases: ({ quick }) => [
    { name: "rows", measure: async () => rowsReadings(quick ? 1e4 : 1e6) },
    {
      name: "threads",
      measure: async () =>
        quick ? threadsReadings(200, 1) : [...threadsReadings(1000, 3), ...threadsReadings(20_000, 3, 1.7)],
    },
  ],
  report(results) {
    const { table, targets } = judge(
      results.flat(),
      "`dsba fit` on a one-column CSV from a mixture of three normals. Times are CPU seconds of the whole process, on " +
        `one thread, unless a row says otherwise. A fit's time is the median of ${SEEDS.length} seeds, and its other figures are the largest. ` +
        "Starting, tuning the cells and the summary use one thread, so a short run gains less from a second.",
    );
    return { tables: [table], targets };
  },
};
