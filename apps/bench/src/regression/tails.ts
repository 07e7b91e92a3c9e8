import { diagnosticsOf } from "@dsba/fit";
import { type Random, createRandom } from "@dsba/random";
import { regress } from "@dsba/regression";
import type { Check } from "../harness/check";
import { figure } from "../harness/markdown";
import { timed } from "../harness/timing";
import { ERRORS, INTERCEPT, SLOPE, linearData } from "./simulation";

const TAILED = {
  lognormal: ERRORS["skewed: lognormal(0, 1)"],
  exponential: (random: Random) => random.exponential() - 1,
  "Student t, 2 df": (random: Random) => random.normal() / Math.sqrt(random.exponential()),
};
const SAMPLES = [
  { rows: 2000, seed: 1 },
  { rows: 2000, seed: 2 },
  { rows: 10_000, seed: 3 },
];

export const tails: Check<{ converged: boolean; cells: string[] }> = {
  summary: "whether large regressions converge when the errors have a long tail or a sharp edge",
  cases: ({ quick }) =>
    Object.entries(TAILED).flatMap(([errors, error], index) =>
      SAMPLES.map(({ rows, seed }) => ({
        name: `${errors}, ${rows} rows, seed ${seed}`,
        async measure() {
          const table = linearData(rows, error, createRandom(100 + index, seed));
          const { value, cpu } = await timed(() =>
            regress(table, { formula: "y ~ x", seed, threads: 1, ...(quick && { draws: 50 }) }),
          );
          const { run } = value.record;
          const { rhat, essBulk } = diagnosticsOf(run);
          const misses = value
            .coefficients()
            .map(({ estimate, sd }, j) => (estimate - [INTERCEPT, SLOPE][j]) / sd);
          const cells = [
            errors,
            figure(rows),
            ["jumps", "tempering"].filter((means) => run.notes.join().includes(means)).join(", ") || "none",
            rhat.toFixed(3),
            figure(essBulk),
            ...misses.map((miss) => miss.toFixed(1)),
            figure(cpu, 2),
          ];
          return { converged: run.converged, cells };
        },
      })),
    ),
  report: (results) => ({
    tables: [
      {
        caption:
          "`y ~ x` with every default, on one thread, and on simulated data that were not used to design the sampler. R-hat and ESS are the worst over all monitored quantities. A coefficient's error is in its posterior sds.",
        columns: [
          "Errors",
          "Rows",
          "Escalation",
          "R-hat",
          "ESS",
          "Intercept's error",
          "Slope's error",
          "CPU s",
        ],
        rows: results.map(({ cells }) => cells),
      },
    ],
    targets: [
      {
        claim: `every fit converges (${results.filter(({ converged }) => converged).length} of ${results.length})`,
        met: results.every(({ converged }) => converged),
      },
    ],
  }),
};
