import { regress } from "@dsba/regression";
import type { Estimate } from "@dsba/fit";
import type { Check } from "../harness/check";
import { REAL_MODELS, readTable } from "./real-data";

const BASES = ["normal(0, 2)", undefined, "logistic(0, 4)"];

const shown = ({ estimate, lower, upper }: Estimate) =>
  `${estimate.toFixed(2)} (${lower.toFixed(2)} to ${upper.toFixed(2)})`;

export const interceptPrior: Check<{ converged: boolean; cells: string[] }> = {
  summary: "how toenail's intercept depends on the effects' base law",
  cases: (context) =>
    BASES.map((base) => ({
      name: base ?? "default",
      async measure() {
        const options = {
          ...REAL_MODELS.toenail,
          base,
          seed: 1,
          threads: 1,
          ...(context.quick && { draws: 50 }),
        };
        const posterior = await regress(await readTable(context, "toenail"), options);
        const [intercept, , , interaction] = posterior.coefficients();
        const [start] = posterior.predict([{ terbinafine: 0, month: 0 }]);
        const law = String(posterior.record.problem.model.base).replace(/(\.\d\d)\d+/, "$1");
        return {
          converged: posterior.converged,
          cells: [
            `\`${law}\`${base ? "" : ", the default"}`,
            ...[intercept, posterior.distribution.sd(), interaction, start].map(shown),
          ],
        };
      },
    })),
  report: (results) => ({
    tables: [
      {
        caption:
          `\`${REAL_MODELS.toenail.formula}\` under three base laws, with 95% intervals. 163 of the 294 subjects are never severe, so the data do not say how far ` +
          "below the others their effects lie. The last column is the share of new subjects in the other arm who are severe at month 0.",
        columns: ["Base law", "(Intercept)", "sd of the effects", "terbinafine:month", "Share severe"],
        rows: results.map(({ cells }) => cells),
      },
    ],
    targets: [{ claim: "every fit converges", met: results.every(({ converged }) => converged) }],
  }),
};
