import {
  type Departure,
  TOLERANCE,
  departures,
  outliers,
  referenceCases,
} from "../../../../packages/fit/test/reference-cases";
import type { Check } from "../harness/check";

const QUANTITIES = ["density", "mean", "log evidence", "probability of depth"];

export const reference: Check<{ name: string; found: Departure[] }> = {
  summary: "small fits, with their evidence, against importance sampling from the prior",
  cases: ({ quick }) =>
    referenceCases.map((each) => ({
      name: each.name,
      measure: async () => ({
        name: each.name,
        found: await departures(each, { seed: 2, threads: 1, draws: quick ? 500 : 10_000, evidence: !quick }),
      }),
    })),

  report(results) {
    const all = results.flatMap(({ found }) => found);
    const largest = (some: Departure[]) =>
      some.length > 0 ? Math.max(...some.map(({ z }) => Math.abs(z))).toFixed(1) : "–";
    return {
      tables: [
        {
          caption:
            "Fits of eight observations against importance sampling with 2 to 4 million prior draws. Each entry is the " +
            "largest difference, in combined standard errors.",
          columns: ["Case", ...QUANTITIES],
          rows: results.map(({ name, found }) => [
            name,
            ...QUANTITIES.map((kind) => largest(found.filter(({ quantity }) => quantity.startsWith(kind)))),
          ]),
        },
      ],
      targets: [
        {
          claim: `all ${all.length} differences are within ${TOLERANCE} standard errors (the largest is ${largest(all)})`,
          met: outliers(all).length === 0,
        },
      ],
    };
  },
};
