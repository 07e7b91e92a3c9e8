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
  iterations: number;
  work: number;
  estimate: number;
  se: number;
}

/**
 * The evidence at every depth, as a product of ratios: the first depth's to the prior's, which is 1, and then each
 * depth's to the one before. Each ratio comes from a tempering ladder. Work goes to the ratio whose error matters
 * most for its cost, until the errors are small enough or half the budget is spent.
 */
export async function estimateEvidence(
  request: EvidenceRequest,
  crew: Crew<DensityJob>,
  onSegment: (progress: Progress) => void,
): Promise<Evidence> {
  const { job, settings, observations } = request;
  const paths: Path[] = depthsOf(job.model).map((depth, index) => {
    const rungs = Math.ceil(4 + (index === 0 ? 3 : 1.5) * Math.log10(observations + 1));
    const chainSettings = {
      warmup: WARMUP,
      annealFrom: Math.min(60 / observations, 1),
      tempering: { rungs, hottest: 0 },
    };
    const chains = newChains(
      { ...job, pathTo: depth },
      chainSettings,
      CHAINS,
      settings.seed,
      FIRST_STREAM + CHAINS * index,
    );
    return { chains, iterations: FIRST_ITERATIONS, work: 0, estimate: 0, se: 0 };
  });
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

  await Promise.all(paths.map(extend));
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
      Math.log(weight / total(weights)) + total(paths.slice(0, n + 1).map((path) => path.estimate)) + gaps[n],
  );
  const top = Math.max(...logJoint);
  const logEvidence = top + Math.log(total(logJoint.map((value) => Math.exp(value - top))));
  const depthProbability = logJoint.map((value) => Math.exp(value - logEvidence));

  const beyond = paths.map((_, k) => total(depthProbability.slice(k)));
  const ofProbability = depthProbability.map((p, n) =>
    paths.map(({ se }, k) => (se * p * (Number(n >= k) - beyond[k])) ** 2),
  );
  const ofEvidence = paths.map(({ se }, k) => (se * beyond[k]) ** 2);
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
