import { DENSITY_KIND, restoreFit, resume, type Posterior } from "@dsba/fit";
import { Stop } from "../failure";
import { summaryLines } from "../terminal/summary";
import type { Kind, Result } from "./result";

export const NOT_CONVERGED = "the chains did not converge, so these estimates are not reliable";

export function densityResult(posterior: Posterior): Result {
  return {
    warning: posterior.converged ? undefined : NOT_CONVERGED,
    file: () => ({ kind: DENSITY_KIND, content: posterior.record }),
    summary: (options) => posterior.summary(options),
    summaryLines: (options) => summaryLines(posterior.summary(options), posterior),
    group() {
      throw new Stop("this fit has no groups; leave out --group");
    },
    distributions: () => posterior,
    draws: (options) => ({ table: posterior.drawsTable(options), run: posterior.record.run }),
    subject: () => posterior,
    comparable: () => posterior,
    posterior: () => posterior,
  };
}

export const densityKind: Kind = {
  open: (content) => densityResult(restoreFit(content)),
  resume: async ({ bytes }, options) => densityResult(await resume(bytes, options)),
};
