import { type FitOptions, type Observation, type Posterior, fit } from "@dsba/fit";
import { mcseMean } from "@dsba/mcmc";
import stored from "./fixtures/posteriors.json";

export interface Measured<Value = number> {
  readonly value: Value;
  readonly se: Value;
}

/** A posterior found by importance sampling from the prior, with no Markov chain. */
export interface ReferenceCase {
  readonly name: string;
  readonly model: FitOptions;
  readonly data: readonly Observation[];
  readonly at: readonly number[];
  readonly density: Measured<readonly number[]>;
  readonly mean: Measured;
  readonly logEvidence?: Measured;
  readonly depthProbability?: Measured<readonly number[]>;
}

export const referenceCases = stored as unknown as readonly ReferenceCase[];

/** How many combined standard errors a fit may lie from its reference. */
export const TOLERANCE = 4;

export interface Departure {
  readonly quantity: string;
  /** The difference from the reference, in combined standard errors. */
  readonly z: number;
}

/** The posterior mean of a function of the draws, with its Monte Carlo standard error. */
export function measure(posterior: Posterior, of: (index: number) => number): Measured {
  const values = new Float64Array(posterior.length).map((_, index) => of(index));
  return {
    value: values.reduce((sum, value) => sum + value, 0) / values.length,
    se: mcseMean(values, posterior.record.run.chains),
  };
}

export const standardErrorsApart = (a: Measured, b: Measured): number =>
  (a.value - b.value) / Math.hypot(a.se, b.se);

/** Fits a case and compares every quantity that both sides have. A fixed mean has no error, and is left out. */
export async function departures(reference: ReferenceCase, options: FitOptions): Promise<Departure[]> {
  const posterior = await fit(reference.data, { ...reference.model, ...options });
  const { evidence } = posterior.record;
  const found: Departure[] = [];
  const compare = (quantity: string, ours: Measured, theirs: Measured) =>
    found.push({ quantity, z: standardErrorsApart(ours, theirs) });
  const entry = ({ value, se }: Measured<readonly number[]>, i: number) => ({ value: value[i], se: se[i] });

  posterior.density(reference.at).forEach(({ at, estimate }, i) => {
    const densityOf = posterior.densityOfDraws([at]);
    const { se } = measure(posterior, (index) => densityOf(index)[0]);
    compare(`density at ${at}`, { value: estimate, se }, entry(reference.density, i));
  });
  if (reference.mean.se > 0) {
    const { se } = measure(posterior, (index) => posterior.draw(index).mean);
    compare("mean", { value: posterior.mean().estimate, se }, reference.mean);
  }
  if (reference.logEvidence && (options.evidence || reference.depthProbability)) {
    if (!evidence) throw new Error("the fit has no evidence");
    compare("log evidence", { value: evidence.logEvidence, se: evidence.se }, reference.logEvidence);
    const ours = { value: evidence.depthProbability, se: evidence.depthProbabilitySe };
    const theirs = reference.depthProbability;
    theirs?.value.forEach((_, i) =>
      compare(`probability of depth ${i + 1}`, entry(ours, i), entry(theirs, i)),
    );
  }
  return found;
}

/** Those beyond the tolerance, or not a number. */
export const outliers = (found: readonly Departure[]): Departure[] =>
  found.filter(({ z }) => !(Math.abs(z) <= TOLERANCE));
