import type { Monitored } from "./run";

const LARGEST_RHAT = 1.01;
export const SMALLEST_ESS = 400;
export const LARGEST_DIVERGENT_SHARE = 0.01;

/** The worst of each diagnostic over the monitored quantities. */
export interface Verdict {
  readonly converged: boolean;
  readonly rhat: number;
  readonly ess: number;
}

/** A diagnostic that cannot be computed counts as failed, but for a tail ESS lost to ties. */
export function judge(monitored: readonly Monitored[]): Verdict {
  const rhat = Math.max(...monitored.map((quantity) => quantity.rhat || Infinity));
  const ess = Math.min(
    ...monitored.map(({ essBulk, essTail }) => Math.min(essBulk || 0, essTail || Infinity)),
  );
  return { converged: rhat <= LARGEST_RHAT && ess >= SMALLEST_ESS, rhat, ess };
}

const SIMPLER_DENSITY =
  "give a coarser --resolution, try another --kernel or a transformation, or fit groups apart with --by";

/** What is wrong with a run that has not converged, and what to try. */
export function advice(
  { rhat, ess }: Verdict,
  drawsGiven: boolean,
  simplification = SIMPLER_DENSITY,
): string {
  const found = Number.isFinite(rhat)
    ? `R-hat is ${rhat.toFixed(3)} (it should be at most ${LARGEST_RHAT}) and the smallest ESS is ${Math.floor(ess)} (at least ${SMALLEST_ESS})`
    : "the chains are too short, or stuck, for R-hat to be computed";
  const remedy = drawsGiven
    ? "Resume with more --draws, or leave --draws out so that sampling goes on until it converges."
    : `The work budget is spent. Raise --budget, or simplify what the mixture must follow: ${simplification}.`;
  return `The chains have not converged, so do not rely on these results: ${found}. ${remedy}`;
}
