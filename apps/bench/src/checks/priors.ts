import { fit, prepare } from "@dsba/fit";
import { geometricMean, mean } from "simple-statistics";
import { curveOf } from "../accuracy/estimators";
import { type Score, scorer } from "../accuracy/scoring";
import { type Truth, awkward, marronWand, tuningSeeds } from "../accuracy/truths";
import { type Variation, vary } from "../accuracy/variations";
import type { Check } from "../harness/check";
import { figure, percent } from "../harness/markdown";

const SIZE = 500;
const SAMPLES = 3;
const SAMPLING = { threads: 1, chains: 2, warmup: 300, draws: 400 };
const LARGEST_GAIN = 0.1;

const DEFAULTS = "The defaults";
const VARIATIONS: Record<string, Variation> = {
  [DEFAULTS]: {},
  "Base law 2/3 as wide": { base: 2 / 3 },
  "Base law twice as wide": { base: 2 },
  "Precision shape 1.2": { precisionShape: 1.2 },
  "Precision shape 3": { precisionShape: 3 },
  "Rate's prior mean 5 times larger": { rate: 1 / 5 },
  "Rate's prior mean 5 times smaller": { rate: 5 },
  "Depth 5": { depth: 5 },
};

interface Result {
  readonly name: string;
  /** On Marron–Wand, then on the awkward densities. */
  readonly scores: readonly Score[];
}

async function scoreOn(truths: readonly Truth[], variation: Variation, samples: number): Promise<Score> {
  const divergences: number[] = [];
  const coverages: number[] = [];
  for (const truth of truths) {
    const { grid, score } = scorer(truth);
    for (const seed of tuningSeeds(samples)) {
      const sample = truth.sample(SIZE, seed);
      const { model } = (await prepare(sample)).problem;
      const posterior = await fit(sample, { ...vary(model, variation), ...SAMPLING, seed });
      const { divergence, coverage } = score(curveOf(posterior, grid));
      divergences.push(divergence);
      coverages.push(coverage);
    }
  }
  return { divergence: geometricMean(divergences), coverage: mean(coverages) };
}

export const priors: Check<Result> = {
  summary: "the default priors against their neighbours, on the tuning seeds",
  cases: ({ quick }) =>
    Object.entries(VARIATIONS).map(([name, variation]) => ({
      name,
      async measure() {
        const on = (truths: readonly Truth[]) => scoreOn(truths, variation, quick ? 1 : SAMPLES);
        return { name, scores: [await on(marronWand), await on(awkward)] };
      },
    })),

  report(results) {
    const both = ({ scores }: Result) => geometricMean(scores.map(({ divergence }) => divergence));
    const best = Math.min(...results.map(both));
    return {
      tables: [
        {
          caption:
            `The default priors, and one change at a time, on the same ${SAMPLES} samples of ${SIZE} from each density. ` +
            "KL is the geometric mean of 1,000 times the divergence from the truth.",
          columns: ["Prior", "KL, Marron–Wand", "Coverage", "KL, skewed, heavy-tailed, bounded", "Coverage"],
          rows: results.map(({ name, scores }) => [
            name,
            ...scores.flatMap(({ divergence, coverage }) => [figure(1000 * divergence), percent(coverage)]),
          ]),
        },
      ],
      targets: results
        .filter(({ name }) => name === DEFAULTS)
        .map((defaults) => 1 - best / both(defaults))
        .map((gain) => ({
          claim: `no change lowers KL, over both sets, by more than ${100 * LARGEST_GAIN}% (at most ${percent(gain)})`,
          met: gain <= LARGEST_GAIN,
        })),
    };
  },
};
