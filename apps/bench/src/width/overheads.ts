import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fit } from "@dsba/fit";
import { diagnose } from "@dsba/mcmc";
import { approximate } from "@dsba/sba-core";
import { ckmeans, median } from "simple-statistics";
import { testMixture } from "../accuracy/truths";
import type { Context } from "../harness/check";
import { dataFile, readColumn } from "../harness/data";
import { scratchPath } from "../harness/paths";
import type { Reading } from "../harness/readings";
import { DSBA, timed } from "../harness/timing";

async function finishing(name: string, values: Float64Array, seeds: number[]): Promise<Reading[]> {
  const shares: number[] = [];
  const bands: number[] = [];
  for (const seed of seeds) {
    const sampling = await timed(() => fit(values, { seed, threads: 1 }));
    const posterior = sampling.value;
    const { monitored, chains } = posterior.record.run;
    // The fit has made these already; they are made again to learn their part of its time.
    const diagnostics = await timed(() => monitored.map((each) => diagnose(each.values, chains)));
    const output = await timed(() => {
      posterior.summary();
      writeFileSync(scratchPath("finished.dsba"), posterior.toBytes());
    });
    shares.push((diagnostics.cpu + output.cpu) / (sampling.cpu + output.cpu));

    const fixed = await timed(() => fit(values, { seed, threads: 1, draws: 1000 }));
    bands.push((await timed(() => fixed.value.density(fixed.value.grid(512)))).cpu / fixed.cpu);
  }
  return [
    {
      what: `Diagnostics, LOO, summary and saving in a default fit, ${name}`,
      value: 100 * median(shares),
      unit: "%",
      atMost: 25,
    },
    {
      what: `A 512-point band from 4,000 draws against sampling them, ${name}`,
      value: median(bands),
      unit: "×",
      atMost: 1,
    },
  ];
}

export async function finishingReadings(context: Context): Promise<Reading[]> {
  const seeds = context.quick ? [1] : [1, 2, 3];
  return [
    ...(await finishing("galaxies", await readColumn(context, "galaxies", "velocity"), seeds)),
    ...(await finishing("N = 10,000", testMixture.sample(1e4, 1), seeds)),
  ];
}

export function startupReadings(context: Context): Reading[] {
  const clock = (runs: number, words: (run: number) => string[]) =>
    median(
      Array.from({ length: context.quick ? 1 : runs }, (_, run) => {
        const start = performance.now();
        const { status } = spawnSync(process.execPath, words(run), { stdio: "ignore" });
        if (status !== 0) throw new Error(`node ${words(run).join(" ")} ended with status ${status}`);
        return performance.now() - start;
      }),
    );
  const bare = clock(21, () => ["-e", "0"]);
  const help = clock(21, () => [DSBA, "--help"]);
  const galaxies = clock(7, (run) => [DSBA, "fit", dataFile(context, "galaxies"), "--seed", String(run + 1)]);
  return [
    { what: "`node -e 0`, by the clock", value: bare, unit: " ms" },
    { what: "`dsba --help` against that", value: help / bare, unit: "×", atMost: 2 },
    {
      what: "A whole default `dsba fit` of galaxies against that",
      value: galaxies / bare,
      unit: "×",
      atMost: 15,
    },
  ];
}

export async function approximationReadings(size: number): Promise<Reading[]> {
  const values = Array.from(testMixture.sample(size, 1));
  const ours = await timed(() => approximate(values, { depth: 4 }));
  const theirs = await timed(() => ckmeans(values, 16));
  return [
    {
      what: `\`approximate\` on ${size.toLocaleString("en")} values at depth 4`,
      value: 1000 * ours.cpu,
      unit: " ms",
    },
    {
      what: "Its speed against simple-statistics' `ckmeans` with 16 groups",
      value: theirs.cpu / ours.cpu,
      unit: "×",
      atLeast: 10,
    },
  ];
}
