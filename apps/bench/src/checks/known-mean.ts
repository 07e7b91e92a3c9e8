import { fit } from "@dsba/fit";
import { createRandom } from "@dsba/random";
import { mean, quantile, sampleStandardDeviation } from "simple-statistics";
import type { Check, Context } from "../harness/check";
import { readColumn } from "../harness/data";
import { figure, percent } from "../harness/markdown";

const SIZES = [25, 100, 400];
const SAMPLES = 60;
const PROBABILITIES = [0.1, 0.25, 0.5, 0.75, 0.9];
const SAMPLING = { threads: 1, chains: 2, warmup: 300, draws: 300 };

interface Errors {
  /** The mean squared error of the cdf and of the quantiles, over the probabilities. */
  readonly cdf: number;
  readonly quantiles: number;
  /** The mean log density of the population. */
  readonly logScore: number;
  /** Of the cdf's 95% intervals. */
  readonly width: number;
  readonly coverage: number;
}

interface Result {
  readonly size: number;
  readonly pairs: readonly (readonly [free: Errors, known: Errors])[];
}

async function measure(size: number, context: Context): Promise<Result> {
  const population = Array.from(await readColumn(context, "api_population", "score"));
  const trueQuantiles = quantile(population, PROBABILITIES);
  // Scores are whole numbers, so the cdf is compared between two of them.
  const cuts = trueQuantiles.map((y) => Math.floor(y) + 0.5);
  const trueCdf = cuts.map((cut) => mean(population.map((y) => Number(y <= cut))));
  const distinct = [...new Set(population)];

  const errors = async (sample: number[], seed: number, known?: number): Promise<Errors> => {
    const posterior = await fit(sample, { ...SAMPLING, seed, ...(known !== undefined && { mean: known }) });
    const few = { maxDraws: 200 };
    const cdf = posterior.cdf(cuts);
    const density = new Map(posterior.density(distinct, few).map(({ at, estimate }) => [at, estimate]));
    return {
      cdf: mean(cdf.map(({ estimate }, i) => (estimate - trueCdf[i]) ** 2)),
      quantiles: mean(
        posterior.quantile(PROBABILITIES, few).map(({ estimate }, i) => (estimate - trueQuantiles[i]) ** 2),
      ),
      logScore: mean(population.map((y) => Math.log(density.get(y) ?? NaN))),
      width: mean(cdf.map(({ lower, upper }) => upper - lower)),
      coverage: mean(cdf.map(({ lower, upper }, i) => Number(lower <= trueCdf[i] && trueCdf[i] <= upper))),
    };
  };
  const pairs: [Errors, Errors][] = [];
  for (let seed = 1; seed <= (context.quick ? 3 : SAMPLES); seed++) {
    const random = createRandom(seed, size);
    const sample = Array.from({ length: size }, () => population[random.integer(population.length)]);
    pairs.push([await errors(sample, seed), await errors(sample, seed, mean(population))]);
  }
  return { size, pairs };
}

/** How much a known mean raises a quantity, and the standard error of that paired difference. */
function change({ pairs }: Result, key: keyof Errors): { value: number; se: number } {
  const differences = pairs.map(([free, known]) => known[key] - free[key]);
  return { value: mean(differences), se: sampleStandardDeviation(differences) / Math.sqrt(pairs.length) };
}

export const knownMean: Check<Result> = {
  summary: "what a known mean gains, on repeated samples of school scores (needs --data)",
  cases: (context) => SIZES.map((size) => ({ name: `N = ${size}`, measure: () => measure(size, context) })),

  report: (results) => ({
    tables: [
      {
        caption:
          `${SAMPLES} samples of each size, drawn with replacement from the scores of 6,194 California schools, each ` +
          "fitted without → with the population's mean. Errors are root mean squares at the population's 10%, 25%, 50%, " +
          "75% and 90% points. The last column is 1,000 times the gain in the population's mean log density, with its " +
          "standard error.",
        columns: [
          "N",
          "Error of the cdf",
          "Error of quantiles",
          "Width of the cdf's 95% interval",
          "Its coverage",
          "Gain in log score",
        ],
        rows: results.map((result) => {
          const both = (key: keyof Errors, show: (average: number) => string) =>
            [0, 1].map((side) => show(mean(result.pairs.map((pair) => pair[side][key])))).join(" → ");
          const root = (square: number) => figure(Math.sqrt(square));
          const { value, se } = change(result, "logScore");
          return [
            String(result.size),
            both("cdf", root),
            both("quantiles", root),
            both("width", figure),
            both("coverage", percent),
            `${figure(1000 * value, 2)} ± ${figure(1000 * se, 2)}`,
          ];
        }),
      },
    ],
    targets: results.map((result) => {
      const { value, se } = change(result, "cdf");
      return {
        claim: `at N = ${result.size} the cdf's squared error falls by more than two standard errors (${figure(-value / se, 2)})`,
        met: value < -2 * se,
      };
    }),
  }),
};
