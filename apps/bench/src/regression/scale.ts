import { createRandom } from "@dsba/random";
import { regress } from "@dsba/regression";
import type { Check } from "../harness/check";
import { figure } from "../harness/markdown";
import { timed } from "../harness/timing";
import { ERRORS, linearData } from "./simulation";

const SIZES = [1000, 10_000, 100_000];
const SAMPLING = { chains: 1, warmup: 300, draws: 300 };
const GROUPS = 100;
const FORMULAS = ["y ~ x", "y ~ x + (1 | g)"];
/** Time may grow as rows to this power. */
const LARGEST_EXPONENT = 1.1;

interface Result {
  readonly formula: string;
  readonly rows: number;
  readonly seconds: number;
  readonly gradients: number;
  readonly ess: number;
}

export const scale: Check<Result> = {
  summary: "a regression's time against its rows, up to 100,000",
  timed: true,
  cases: ({ quick }) =>
    FORMULAS.flatMap((formula) =>
      SIZES.slice(0, quick ? 1 : undefined).map((rows) => ({
        name: `${formula}, ${rows} rows`,
        async measure() {
          const random = createRandom(1);
          const grouped = formula.includes("|");
          const { x, y } = linearData(
            rows,
            grouped ? () => random.normal() : ERRORS["bimodal: ±1.5, sd 0.5"],
            random,
          );
          const effects = Array.from({ length: GROUPS }, () => (grouped ? random.exponential() : 0));
          const table = {
            x,
            g: x.map((_, row) => row % GROUPS),
            y: y.map((value, row) => value + effects[row % GROUPS]),
          };
          const { value, cpu } = await timed(() => regress(table, { formula, seed: 1, ...SAMPLING }));
          const ess = Math.min(...value.coefficients().map(({ essBulk }) => essBulk));
          return { formula, rows, seconds: cpu, gradients: value.record.run.gradients, ess };
        },
      })),
    ),
  report: (results) => ({
    tables: [
      {
        caption: `One chain of ${SAMPLING.warmup} warm-up iterations and ${SAMPLING.draws} draws, with bimodal errors, or with normal errors and skewed effects in ${GROUPS} groups. The ESS is the slower coefficient's.`,
        columns: ["Formula", "Rows", "CPU s", "Gradients", "µs a gradient", "ESS"],
        rows: results.map(({ formula, rows, seconds, gradients, ess }) => [
          `\`${formula.replace("|", "\\|")}\``,
          ...[rows, seconds, gradients, (1e6 * seconds) / gradients, ess].map((value) => figure(value)),
        ]),
      },
    ],
    targets: FORMULAS.flatMap((formula) => {
      const [first, ...larger] = results.filter((result) => result.formula === formula);
      const last = larger.at(-1);
      if (!last) return [];
      const exponent = Math.log(last.seconds / first.seconds) / Math.log(last.rows / first.rows);
      return {
        claim: `the time of \`${formula}\` grows no faster than rows^${LARGEST_EXPONENT} (the exponent is ${exponent.toFixed(2)})`,
        met: exponent <= LARGEST_EXPONENT,
      };
    }),
  }),
};
