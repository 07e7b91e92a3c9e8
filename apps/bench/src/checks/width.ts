import type { Check, Context } from "../harness/check";
import { figure } from "../harness/markdown";
import { type Reading, judge } from "../harness/readings";
import { BUDGET, DRAWS, FEATURES, timeFeature } from "../width/features";
import { gradientReadings } from "../width/gradients";
import { approximationReadings, finishingReadings, startupReadings } from "../width/overheads";

interface Result {
  readonly readings?: readonly Reading[];
  readonly row?: readonly string[];
}

const sizesFor = ({ quick }: Context) => (quick ? [200] : [200, 100_000]);

export const width: Check<Result> = {
  summary: "the cost of every feature, through the library and the command (needs --data)",
  timed: true,
  cases: (context) => [
    { name: "gradients", measure: async () => ({ readings: await gradientReadings(context.quick) }) },
    { name: "finishing", measure: async () => ({ readings: await finishingReadings(context) }) },
    { name: "startup", measure: async () => ({ readings: startupReadings(context) }) },
    {
      name: "ckmeans",
      measure: async () => ({ readings: await approximationReadings(context.quick ? 1e4 : 1e6) }),
    },
    ...FEATURES.map((feature) => ({
      name: feature.name,
      async measure() {
        const seconds = await timeFeature(feature, sizesFor(context));
        return { row: [feature.name, ...seconds.map((each) => figure(each, 2))] };
      },
    })),
  ],

  report(results, context) {
    const { table, targets } = judge(
      results.flatMap(({ readings = [] }) => readings),
      "Costs against one another. They are CPU times, unless they are held against the clock time of `node -e 0`.",
    );
    const features = {
      caption:
        `CPU seconds for each feature, on one thread. A fit has two chains of ${DRAWS} draws and its summary, and a random ` +
        `depth has a budget of ${BUDGET}. An answer includes loading the fit. The command's time includes starting Node ` +
        "and reading a CSV of nine columns.",
      columns: [
        "Feature",
        ...sizesFor(context).flatMap((size) =>
          ["Library", "Command"].map((way) => `${way}, N = ${figure(size)}`),
        ),
      ],
      rows: results.flatMap(({ row }) => (row ? [row] : [])),
    };
    return { tables: [table, features], targets };
  },
};
