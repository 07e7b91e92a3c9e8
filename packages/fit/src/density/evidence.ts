import { logEvidenceRatio } from "@dsba/mcmc";
import type { Evidence } from "../record";
import { type Chains, type Crew, newChains, totalOf } from "../sampling/crew";
import type { Progress } from "../sampling/run";
import type { Settings } from "../sampling/settings";
import { joinTables } from "../sampling/table";
import { type DensityJob, depthsOf, logUnitChange } from "./job";

export interface EvidenceRequest {
  readonly job: DensityJob;
  readonly settings: Settings;
  readonly observations: number;
  /** At each depth, the mean amount by which merging lowers the log-likelihood. */
  readonly gaps: readonly number[];
  cost(job: DensityJob): number;
}

/** The standard errors to reach: of each depth's probability, and of the log evidence. */
export const PROBABILITY_SE = 0.01;
const LOG_EVIDENCE_SE = 0.05;
/** While little work has been spent, the aim is this many times finer. */
const CHEAP_WORK = 4;
const CHEAP_PRECISION = 4;

const CHAINS = 4;
const WARMUP = 300;
const FIRST_ITERATIONS = 200;
const MOST_ITERATIONS = 200_000;
/** Clear of the streams that the chains of the fit itself use. */
const FIRST_STREAM = 1 << 20;

interface Path {
  readonly chains: Chains<DensityJob>;
  /** For each depth: how many times this path's estimate counts in its log evidence. */
  readonly counts: number[];
  iterations: number;
  work: number;
  estimate: number;
  se: number;
}

/**
 * The evidence at every depth, as a product of ratios, each from a tempering ladder. Bridges join each depth to the
 * next, and one path joins a probable depth to the prior, whose evidence is 1. Improbable depths mix worst, and this
 * keeps their errors out of the rest. Work goes to the ratio whose error matters most for its cost, until the errors
 * are small enough or half the budget is spent.
 */
export async function estimateEvidence(
  request: EvidenceRequest,
  crew: Crew<DensityJob>,
  onSegment: (progress: Progress) => void,
): Promise<Evidence> {
  const { job, settings, observations } = request;
  const depths = depthsOf(job.model);
  const paths: Path[] = [];
  const addPath = (to: number, fromPrior: boolean) => {
    const rungs = Math.ceil(4 + (fromPrior ? 3 : 1.5) * Math.log10(observations + 1));
    const chainSettings = {
      warmup: WARMUP,
      annealFrom: Math.min(60 / observations, 1),
      tempering: { rungs, hottest: 0 },
    };
    const stream = FIRST_STREAM + CHAINS * paths.length;
    const chains = newChains(
      { ...job, path: { to, fromPrior } },
      chainSettings,
      CHAINS,
      settings.seed,
      stream,
    );
    const counts = depths.map((depth) => Number(fromPrior || depth >= to));
    const path = { chains, counts, iterations: FIRST_ITERATIONS, work: 0, estimate: 0, se: 0 };
    paths.push(path);
    return path;
  };
  const sum = (value: (path: Path) => number) => paths.reduce((total, path) => total + value(path), 0);
  const report = () =>
    onSegment({
      phase: "evidence",
      done: sum(({ chains }) => totalOf(chains, "iteration")),
      total: sum((path) => CHAINS * (WARMUP + path.iterations)),
    });
  const extend = async (path: Path) => {
    const { chains } = path;
    await crew.advance(chains, { skip: WARMUP, thin: 1, until: WARMUP + path.iterations }, report);
    const ladders = chains.each.map(({ progress, tables }) => ({
      powers: progress.parts[0].ladder.powers,
      logLikelihood: joinTables(tables).columns.logLikelihood,
    }));
    Object.assign(path, logEvidenceRatio(ladders), {
      work: totalOf(chains, "gradients") * request.cost(chains.job) * 1e-6,
    });
  };

  const bridges = depths.slice(1).map((depth) => addPath(depth, false));
  await Promise.all(bridges.map(extend));
  const { depthProbability } = combine(paths, request).evidence;
  const anchor = depthProbability.findIndex((p) => p >= Math.max(...depthProbability) / 2);
  for (const { counts } of bridges.slice(0, anchor)) counts.forEach((count, n) => (counts[n] = count - 1));
  await extend(addPath(depths[anchor], true));
  for (;;) {
    const { evidence, variances } = combine(paths, request);
    const work = sum((path) => path.work);
    const excess = variances.map((terms) => terms.reduce((total, term) => total + term, 0));
    const worst = Math.max(...excess);
    if (!(worst > (work < CHEAP_WORK ? CHEAP_PRECISION ** -2 : 1)) || work > settings.budget / 2)
      return evidence;
    const gains = variances[excess.indexOf(worst)].map((variance, index) => variance / paths[index].work);
    const path = paths[gains.indexOf(Math.max(...gains))];
    if (path.iterations >= MOST_ITERATIONS) return evidence;
    path.iterations = Math.ceil(1.5 * path.iterations);
    await extend(path);
  }
}

/**
 * p(n | y) ∝ p(n) p(y | n), with errors by the delta method. `variances` holds what each path adds to the variance
 * of each probability and of the log evidence, in units of the variance aimed at.
 */
function combine(
  paths: readonly Path[],
  { job, gaps }: EvidenceRequest,
): { evidence: Evidence; variances: number[][] } {
  const weights = typeof job.model.depth === "number" ? [1] : job.model.depth.weights;
  const total = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0);
  const logJoint = weights.map(
    (weight, n) =>
      Math.log(weight / total(weights)) +
      total(paths.map(({ counts, estimate }) => counts[n] * estimate)) +
      gaps[n],
  );
  const top = Math.max(...logJoint);
  const logEvidence = top + Math.log(total(logJoint.map((value) => Math.exp(value - top))));
  const depthProbability = logJoint.map((value) => Math.exp(value - logEvidence));

  const meanCounts = paths.map(({ counts }) => total(depthProbability.map((p, n) => p * counts[n])));
  const ofProbability = depthProbability.map((p, n) =>
    paths.map(({ se, counts }, k) => (se * p * (counts[n] - meanCounts[k])) ** 2),
  );
  const ofEvidence = paths.map(({ se }, k) => (se * meanCounts[k]) ** 2);
  return {
    evidence: {
      logEvidence: logEvidence + logUnitChange(job),
      se: Math.sqrt(total(ofEvidence)),
      depthProbability,
      depthProbabilitySe: ofProbability.map((terms) => Math.sqrt(total(terms))),
    },
    variances: [
      ...ofProbability.map((terms) => terms.map((term) => term / PROBABILITY_SE ** 2)),
      ofEvidence.map((term) => term / LOG_EVIDENCE_SE ** 2),
    ],
  };
}
