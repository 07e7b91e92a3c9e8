import { regress } from "@dsba/regression";
import type { Check } from "../harness/check";
import { figure } from "../harness/markdown";
import { cachedR } from "../harness/r";
import { timed } from "../harness/timing";
import { REAL_MODELS, readTable } from "./real-data";

const TARGET_RATIO = 2;
const WARMUP = 500;
/** Draws a chain, for both samplers. */
const DRAWS = { ais: 5000, toenail: 1000 };

interface Efficiency {
  readonly ess: number;
  readonly seconds: number;
}

const rate = ({ ess, seconds }: Efficiency) => ess / seconds;

export const speed: Check<{ name: string; ours: Efficiency; jags: Efficiency }> = {
  summary: "the slowest coefficient's ESS per CPU second, against JAGS with normal errors or effects",
  timed: true,
  cases: (context) =>
    (["ais", "toenail"] as const).map((name) => ({
      name,
      async measure() {
        const table = await readTable(context, name);
        const draws = context.quick ? 50 : DRAWS[name];
        const { value, cpu } = await timed(() =>
          regress(table, { ...REAL_MODELS[name], seed: 1, threads: 1, warmup: WARMUP, draws }),
        );
        const { design, lower, group } = value.record.problem.data;
        const input = { design, y: lower, group: Array.from(group, (g) => g + 1), warmup: WARMUP, draws };
        const ess = Math.min(...value.coefficients().map(({ essBulk }) => essBulk));
        return {
          name,
          ours: { ess, seconds: cpu },
          jags: cachedR<Efficiency>("regression-jags", input, context),
        };
      },
    })),
  report: (results) => ({
    tables: [
      {
        caption:
          `The slowest coefficient's bulk ESS over four chains, with ${WARMUP} warm-up iterations and ${figure(DRAWS.ais)} draws each on ais, or ${figure(DRAWS.toenail)} on toenail. ` +
          "JAGS uses its `glm` module and fits the simpler model, with normal errors or effects. Both times include set-up and warm-up, and dsba's its diagnostics too.",
        columns: ["Data", "dsba ESS", "CPU s", "ESS/s", "JAGS ESS", "CPU s", "ESS/s", "Ratio"],
        rows: results.map(({ name, ours, jags }) => [
          name,
          ...[ours, jags].flatMap((each) =>
            [each.ess, each.seconds, rate(each)].map((value) => figure(value)),
          ),
          figure(rate(ours) / rate(jags), 2),
        ]),
      },
    ],
    targets: results.map(({ name, ours, jags }) => ({
      claim: `on ${name}, at least ${TARGET_RATIO} times the ESS per second of JAGS`,
      met: rate(ours) >= TARGET_RATIO * rate(jags),
    })),
  }),
};
