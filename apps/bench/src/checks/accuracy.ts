import { fit } from "@dsba/fit";
import { geometricMean, mean } from "simple-statistics";
import { curveOf, peerCurves } from "../accuracy/estimators";
import { type Score, scorer } from "../accuracy/scoring";
import { type Truth, awkward, marronWand, reportingSeeds } from "../accuracy/truths";
import type { Check, Context } from "../harness/check";
import { figure, percent } from "../harness/markdown";

/** Each sample size, and how many samples of it are drawn from each density. */
const SAMPLES = new Map([
  [50, 4],
  [500, 8],
  [5000, 1],
]);
const BUDGET = 10;
const TARGET_SIZE = 500;
const LARGEST_RATIO = 0.6;
const LEAST_COVERAGE = 0.9;

type Scores = Record<"dsba" | "bayesm" | "kde", Score>;

interface Result extends Scores {
  readonly name: string;
  readonly size: number;
  readonly samples: number;
  readonly converged: number;
}

const averaged = (scores: Score[], centre = mean): Score => ({
  divergence: centre(scores.map(({ divergence }) => divergence)),
  coverage: mean(scores.map(({ coverage }) => coverage)),
});

async function measure(truth: Truth, size: number, count: number, context: Context): Promise<Result> {
  const { grid, score } = scorer(truth);
  const seeds = reportingSeeds(count);
  const samples = seeds.map((seed) => truth.sample(size, seed));
  const ours: Score[] = [];
  let converged = 0;
  for (const [i, sample] of samples.entries()) {
    const posterior = await fit(sample, { seed: seeds[i], threads: 1, budget: BUDGET });
    ours.push(score(curveOf(posterior, grid)));
    converged += Number(posterior.converged);
  }
  const peers = peerCurves(samples, grid, context);
  return {
    name: truth.name,
    size,
    samples: count,
    converged,
    dsba: averaged(ours),
    bayesm: averaged(peers.map(({ bayesm }) => score(bayesm))),
    kde: averaged(peers.map(({ kde }) => score(kde))),
  };
}

function overall(results: Result[]): Scores {
  const of = (method: keyof Scores) =>
    averaged(
      results.map((result) => result[method]),
      geometricMean,
    );
  return { dsba: of("dsba"), bayesm: of("bayesm"), kde: of("kde") };
}

const COLUMNS = ["KL, dsba", "KL, bayesm", "KL, KDE", "dsba / bayesm", "Coverage, dsba", "Coverage, bayesm"];
const cells = ({ dsba, bayesm, kde }: Scores) => [
  ...[dsba, bayesm, kde].map(({ divergence }) => figure(1000 * divergence)),
  (dsba.divergence / bayesm.divergence).toFixed(2),
  ...[dsba, bayesm].map(({ coverage }) => percent(coverage)),
];

export const accuracy: Check<Result> = {
  summary: "divergence from the truth and band coverage, beside bayesm and a kernel estimate (needs R)",
  cases: (context) =>
    [...SAMPLES].flatMap(([size, count]) =>
      [...marronWand, ...awkward].map((truth) => ({
        name: `${truth.name} (N = ${size})`,
        measure: () => measure(truth, size, context.quick ? 1 : count, context),
      })),
    ),

  report(results) {
    const groups = [...SAMPLES.keys()]
      .flatMap((size) =>
        [marronWand, awkward].map((family) => ({
          size,
          family,
          members: results.filter(
            (each) => each.size === size && family.some(({ name }) => name === each.name),
          ),
        })),
      )
      .filter(({ members }) => members.length > 0)
      .map((group) => ({ ...group, ...overall(group.members) }));
    const ratios = groups
      .filter(({ size, family }) => size === TARGET_SIZE && family === marronWand)
      .map(({ dsba, bayesm }) => dsba.divergence / bayesm.divergence);
    const coverage = Math.min(...groups.map(({ dsba }) => dsba.coverage));
    return {
      tables: [
        {
          caption:
            "KL is 1,000 times the Kullback–Leibler divergence from the true density: the mean over samples, then the " +
            "geometric mean over densities. Coverage is the true probability of the points at which the 95% band holds " +
            `the true density. dsba has its defaults and a budget of ${BUDGET}. bayesm is \`rnmixGibbs\` with 16 normals, ` +
            "`nu = 4, V = 0.2, A = 0.025, a = 1` on standardised data. The KDE is Gaussian, with Sheather and Jones's " +
            "bandwidth. None of these samples was used to choose the default priors.",
          columns: ["Densities", "N", ...COLUMNS],
          rows: groups.map((group) => [
            group.family === marronWand ? "Marron–Wand 1 to 10" : "Skewed, heavy-tailed, bounded",
            figure(group.size),
            ...cells(group),
          ]),
        },
        {
          caption: "Each density, with how many of dsba's fits converged within the budget:",
          columns: ["Density", "N", ...COLUMNS, "Converged"],
          rows: results.map((each) => [
            each.name,
            figure(each.size),
            ...cells(each),
            `${each.converged} of ${each.samples}`,
          ]),
        },
      ],
      targets: [
        ...ratios.map((ratio) => ({
          claim: `on Marron–Wand at N = ${TARGET_SIZE}, KL is at most ${LARGEST_RATIO} of bayesm's (${ratio.toFixed(3)})`,
          met: ratio <= LARGEST_RATIO,
        })),
        {
          claim: `average coverage is at least ${100 * LEAST_COVERAGE}% in every row of the first table (the lowest is ${percent(coverage)})`,
          met: coverage >= LEAST_COVERAGE,
        },
      ],
    };
  },
};
