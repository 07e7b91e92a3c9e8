import { type FitOptions, diagnosticsOf, fit } from "@dsba/fit";
import { median, sum } from "simple-statistics";
import { type Truth, claw, studentTwo, testMixture } from "../accuracy/truths";
import type { Check, Context } from "../harness/check";
import { readColumn } from "../harness/data";
import { figure } from "../harness/markdown";
import { timed } from "../harness/timing";

const SEEDS = 10;
const LARGEST_DIVERGENT_SHARE = 0.01;
const LARGEST_DEPTH_GAP = 0.05;

interface Workload {
  readonly name: string;
  values(context: Context, seed: number): Promise<Float64Array> | Float64Array;
  readonly options?: FitOptions;
  readonly seeds?: number;
  /** Reported, and held to no target. */
  readonly hard?: boolean;
}

const real = (file: string, column: string): Workload => ({
  name: `${file} ${column}`,
  values: (context) => readColumn(context, file, column),
});
const simulated = (name: string, truth: Truth, size: number): Workload => ({
  name: `${name} (N = ${size.toLocaleString("en")})`,
  values: (_, seed) => truth.sample(size, seed),
});

const WORKLOADS: readonly Workload[] = [
  real("galaxies", "velocity"),
  real("faithful", "eruptions"),
  real("faithful", "waiting"),
  real("enzyme", "activity"),
  real("acidity", "log_anc"),
  real("stamps", "thickness"),
  { ...real("stamps", "thickness"), name: "stamps, location variant", options: { variant: "location" } },
  real("danish_fire", "loss"),
  ...["math_pass", "science_pass", "lunch"].map((column) => real("school_pass_rates", column)),
  real("plan_participation", "participation"),
  real("api_population", "score"),
  simulated("claw", claw, 2000),
  simulated(studentTwo.name, studentTwo, 1000),
  simulated(testMixture.name, testMixture, 1e5),
  simulated(testMixture.name, testMixture, 1e6),
  {
    ...real("galaxies", "velocity"),
    name: "galaxies, depth 1:6",
    options: { depth: { min: 1, max: 6 } },
    seeds: 2,
  },
  { ...real("diamonds", "price"), hard: true },
];

async function attempt({ values, options }: Workload, seed: number, context: Context) {
  const sample = await values(context, seed);
  const { value, cpu } = await timed(() =>
    fit(sample, { ...options, seed, threads: 1, ...(context.quick && { budget: 3 }) }),
  );
  const { run, evidence } = value.record;
  const { rhat, essBulk, essTail, divergences, transitions } = diagnosticsOf(run);
  return {
    cpu,
    converged: run.converged,
    rhat,
    ess: Math.min(essBulk, essTail),
    divergent: divergences / transitions,
    depth: value.draw(0).depth,
    depthProbability: evidence?.depthProbability ?? [],
  };
}

interface Result {
  readonly name: string;
  readonly hard: boolean;
  readonly runs: Awaited<ReturnType<typeof attempt>>[];
}

export const convergence: Check<Result> = {
  summary: "whether the defaults converge on real and awkward data, seed after seed (needs --data)",
  cases: (context) =>
    WORKLOADS.map((workload) => ({
      name: workload.name,
      async measure() {
        const { name, hard = false, seeds = context.quick ? 1 : SEEDS } = workload;
        const runs = [];
        for (let seed = 1; seed <= seeds; seed++) runs.push(await attempt(workload, seed, context));
        return { name, hard, runs };
      },
    })),

  report(results) {
    const required = results.filter(({ hard }) => !hard).flatMap(({ runs }) => runs);
    const converged = (runs: Result["runs"]) => sum(runs.map((run) => Number(run.converged)));
    const divergent = Math.max(0, ...required.map((run) => run.divergent));
    const averaged = results.filter(({ runs }) => runs[0].depthProbability.length > 0);
    return {
      tables: [
        {
          caption:
            "Fits with no options but those named, on one thread. A fit has converged when R-hat is at most 1.01, and bulk " +
            "and tail ESS are at least 400, for every monitored quantity. Simulated data are drawn afresh for each seed. " +
            "R-hat, ESS, divergences and depth are the extremes over seeds. Diamond prices are held to no target.",
          columns: [
            "Data",
            "Converged",
            "R-hat",
            "ESS",
            "Divergent",
            "Depth",
            "CPU seconds, median",
            "Longest",
          ],
          rows: results.map(({ name, runs }) => {
            const all = (key: "rhat" | "ess" | "divergent" | "depth" | "cpu") => runs.map((run) => run[key]);
            return [
              name,
              `${converged(runs)} of ${runs.length}`,
              Math.max(...all("rhat")).toFixed(3),
              figure(Math.min(...all("ess"))),
              `${(100 * Math.max(...all("divergent"))).toFixed(2)}%`,
              runs[0].depthProbability.length > 0 ? "random" : String(Math.max(...all("depth"))),
              figure(median(all("cpu")), 2),
              figure(Math.max(...all("cpu")), 2),
            ];
          }),
        },
        ...averaged.map(({ name, runs }) => ({
          caption: `The posterior probability of each depth for ${name}:`,
          columns: ["Seed", ...runs[0].depthProbability.map((_, i) => String(i + 1))],
          rows: runs.map(({ depthProbability }, i) => [
            String(i + 1),
            ...depthProbability.map((p) => p.toFixed(3)),
          ]),
        })),
      ],
      targets: [
        {
          claim: `every fit converges (${converged(required)} of ${required.length})`,
          met: converged(required) === required.length,
        },
        {
          claim: `under 1% of each fit's transitions diverge (at most ${(100 * divergent).toFixed(2)}%)`,
          met: divergent < LARGEST_DIVERGENT_SHARE,
        },
        ...averaged.map(({ runs: [first, second] }) => {
          const gap = Math.max(
            ...first.depthProbability.map((p, i) => Math.abs(p - second.depthProbability[i])),
          );
          return {
            claim: `two seeds agree on each depth's probability within ${LARGEST_DEPTH_GAP} (${gap.toFixed(3)})`,
            met: gap <= LARGEST_DEPTH_GAP,
          };
        }),
      ],
    };
  },
};
