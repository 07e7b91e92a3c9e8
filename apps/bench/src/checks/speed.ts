import { readFileSync, writeFileSync } from "node:fs";
import { type Posterior, loadFit, prepare } from "@dsba/fit";
import { median, quantile } from "simple-statistics";
import { testMixture } from "../accuracy/truths";
import { defaultLaws } from "../accuracy/variations";
import type { Check, Context } from "../harness/check";
import { writeCsv } from "../harness/csv";
import { readColumn } from "../harness/data";
import { figure } from "../harness/markdown";
import { scratchPath } from "../harness/paths";
import { cachedR, runR } from "../harness/r";
import { dsba } from "../harness/timing";

const DEPTH = 4;
const DECILES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const LARGEST_RHAT = 1.01;

interface Workload {
  readonly name: string;
  values(context: Context): Promise<Float64Array> | Float64Array;
  /** Iterations a chain for each sampler that runs on it. */
  readonly draws: number;
  readonly bayesm?: number;
  readonly jags?: number;
  /** How many times bayesm's rate ours must be, and the workload of that rate if it is not this one. */
  readonly factor: number;
  readonly against?: string;
}

const mixtureOf = (size: number) => ({
  name: `N = ${size.toLocaleString("en")}`,
  values: () => testMixture.sample(size, 1),
});
const LARGEST_FOR_BAYESM = mixtureOf(1e4);

const WORKLOADS: readonly Workload[] = [
  {
    name: "galaxies",
    values: (context) => readColumn(context, "galaxies", "velocity"),
    draws: 12_000,
    bayesm: 8000,
    jags: 800,
    factor: 2,
  },
  {
    name: "faithful eruptions",
    values: (context) => readColumn(context, "faithful", "eruptions"),
    draws: 10_000,
    bayesm: 8000,
    jags: 300,
    factor: 2,
  },
  { ...mixtureOf(1e3), draws: 8000, bayesm: 4000, jags: 100, factor: 4 },
  { ...LARGEST_FOR_BAYESM, draws: 5000, bayesm: 1500, factor: 40 },
  { ...mixtureOf(1e5), draws: 3000, factor: 10, against: LARGEST_FOR_BAYESM.name },
  { ...mixtureOf(1e6), draws: 2500, factor: 2, against: LARGEST_FOR_BAYESM.name },
];

interface Run {
  readonly ess: number;
  readonly rhat: number;
  readonly seconds: number;
}

/** The median rate and time over seeds, and the worst R-hat. */
interface Speed extends Omit<Run, "ess"> {
  readonly rate: number;
}

interface Result extends Pick<Workload, "name" | "factor" | "against" | "draws"> {
  readonly ours: Speed;
  readonly bayesm?: Speed;
  readonly jags?: Speed;
}

function efficiencyOf(posterior: Posterior, at: number[]): Omit<Run, "seconds"> {
  const { length, record } = posterior;
  const densityOf = posterior.densityOfDraws(at);
  const values = new Float64Array(length * at.length);
  for (let draw = 0; draw < length; draw++) {
    densityOf(draw).forEach((density, point) => (values[point * length + draw] = density));
  }
  const file = scratchPath("density.bin");
  writeFileSync(file, values);
  return runR("ess", { file, shape: [record.run.draws, record.run.chains, at.length] });
}

/** The default priors for these values, as the JAGS model names them. */
async function jagsPrior(values: Float64Array) {
  const { base, mean, rate, precisionShape } = defaultLaws(
    (await prepare(values, { kernel: "normal" })).problem.model,
  );
  if (base.name !== "logistic")
    throw new Error(`the JAGS model has a logistic base law, and the default is ${base}`);
  const [baseCentre, baseScale] = base.parameters;
  const [meanCentre, meanSd] = mean.parameters;
  const [rateShape, rateRate] = rate.parameters;
  return { baseCentre, baseScale, meanCentre, meanSd, rateShape, rateRate, precisionShape };
}

async function measure(workload: Workload, context: Context): Promise<Result> {
  const { name, factor, against } = workload;
  const y = await workload.values(context);
  const at = quantile(Array.from(y), DECILES);
  const shortened = (iterations: number) => (context.quick ? Math.max(24, iterations / 10) : iterations);
  const overSeeds = (run: (seed: number) => Run): Speed => {
    const runs = (context.quick ? [1] : [1, 2, 3]).map(run);
    return {
      rate: median(runs.map(({ ess, seconds }) => ess / seconds)),
      seconds: median(runs.map(({ seconds }) => seconds)),
      rhat: Math.max(...runs.map(({ rhat }) => rhat)),
    };
  };
  const peer = (sampler: string, iterations: number, model = {}) =>
    overSeeds((seed) =>
      cachedR("speed", { sampler, y, at, seed, iterations: shortened(iterations), ...model }, context),
    );

  const [file, out] = [writeCsv("speed", { y }), scratchPath("speed.dsba")];
  const draws = shortened(workload.draws);
  const ours = overSeeds((seed) => {
    const model = ["--kernel", "normal", "--depth", DEPTH];
    const { cpu } = dsba(
      "fit",
      file,
      ...model,
      "--threads",
      1,
      "--draws",
      draws,
      "--seed",
      seed,
      "--out",
      out,
    );
    return { ...efficiencyOf(loadFit(readFileSync(out)), at), seconds: cpu };
  });
  return {
    name,
    factor,
    against,
    draws,
    ours,
    bayesm: workload.bayesm ? peer("bayesm", workload.bayesm) : undefined,
    jags: workload.jags
      ? peer("jags", workload.jags, { depth: DEPTH, prior: await jagsPrior(y) })
      : undefined,
  };
}

const shown = (speed?: Speed) => (speed ? `${figure(speed.rate)} (${speed.rhat.toFixed(3)})` : "not run");

export const speed: Check<Result> = {
  summary: "effective draws a second, beside bayesm and JAGS (needs R and --data)",
  timed: true,
  cases: (context) => WORKLOADS.map((each) => ({ name: each.name, measure: () => measure(each, context) })),

  report(results) {
    const rated = results.map((result) => {
      const peer = results.find(({ name }) => name === (result.against ?? result.name))?.bayesm;
      const rival = result.against ? `bayesm's at ${result.against}` : "bayesm's";
      return { ...result, rival, ratio: result.ours.rate / (peer?.rate ?? NaN) };
    });
    return {
      tables: [
        {
          caption:
            "Effective draws per CPU second, with R-hat in brackets. The measure is the smallest bulk ESS of the density at " +
            "the nine sample deciles, over four chains, by R's `posterior`; it is the median of three seeds, and R-hat is " +
            `the worst. dsba's time is that of the whole process \`dsba fit --kernel normal --depth ${DEPTH} --threads 1 --draws D --out F\`. ` +
            "A peer's is that of its sampling calls alone, warm-up included. bayesm fits a mixture of 16 normals, and JAGS " +
            "our own model. The peers' runs are short; where R-hat is above 1.05 the chains have not mixed, and the rate is unreliable. " +
            "Rows with N are samples of 0.5 N(−1, 0.5²) + 0.3 N(1, 0.3²) + 0.2 N(2.5, 1).",
          columns: ["Data", "dsba", "bayesm", "JAGS", "dsba / bayesm", "D", "dsba's seconds"],
          rows: rated.map(({ name, ours, bayesm, jags, ratio, against, draws }) => [
            name,
            ...[ours, bayesm, jags].map(shown),
            `${figure(ratio)}${against ? ` (bayesm at ${against})` : ""}`,
            figure(draws),
            figure(ours.seconds, 2),
          ]),
        },
      ],
      // A subset may lack the run of bayesm that a large sample is held against.
      targets: rated
        .filter(({ against }) => against === undefined || results.some(({ name }) => name === against))
        .map(({ name, factor, rival, ratio, ours }) => ({
          claim: `${name}, at least ${factor} times ${rival} (${figure(ratio)}), with R-hat at most ${LARGEST_RHAT}`,
          met: ratio >= factor && ours.rhat <= LARGEST_RHAT,
        })),
    };
  },
};
