import { diagnosticsOf } from "@dsba/fit";
import { regress } from "@dsba/regression";
import type { Check } from "../harness/check";
import { figure } from "../harness/markdown";
import { timed } from "../harness/timing";
import { REAL_MODELS, type RealData, readTable } from "./real-data";

const SEEDS = [1, 2];

export const convergence: Check<{ converged: boolean; cells: string[] }> = {
  summary: "whether regressions of real data converge with no tuning",
  timed: true,
  cases: (context) =>
    (Object.keys(REAL_MODELS) as RealData[]).flatMap((name) =>
      SEEDS.map((seed) => ({
        name: `${name}, seed ${seed}`,
        async measure() {
          const table = await readTable(context, name);
          const { value, cpu } = await timed(() =>
            regress(table, { ...REAL_MODELS[name], seed, threads: 1, ...(context.quick && { draws: 50 }) }),
          );
          const { run } = value.record;
          const { rhat, essBulk, divergences } = diagnosticsOf(run);
          const cells = [
            name,
            `\`${REAL_MODELS[name].formula.replace("|", "\\|")}\``,
            String(seed),
            figure(run.draws, 4),
            rhat.toFixed(3),
            figure(essBulk),
            String(divergences),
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
          "Regressions with every default, on one thread. R-hat and ESS are the worst over the coefficients, the mixture's density at five points, and the log-likelihood.",
        columns: ["Data", "Formula", "Seed", "Draws a chain", "R-hat", "ESS", "Divergences", "CPU s"],
        rows: results.map(({ cells }) => cells),
      },
    ],
    targets: [
      { claim: `all ${results.length} fits converge`, met: results.every(({ converged }) => converged) },
    ],
  }),
};
