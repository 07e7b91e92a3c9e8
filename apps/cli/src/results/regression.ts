import {
  REGRESSION_KIND,
  restoreRegression,
  resumeRegression,
  type RegressionPosterior,
} from "@dsba/regression";
import { Stop } from "../failure";
import { regressionLines } from "../terminal/regression-summary";
import { NOT_CONVERGED } from "./density";
import type { Kind, Result } from "./result";

export function regressionResult(posterior: RegressionPosterior): Result {
  return {
    warning: posterior.converged ? undefined : NOT_CONVERGED,
    file: () => ({ kind: REGRESSION_KIND, content: posterior.record }),
    summary: (options) => posterior.summary(options),
    summaryLines: (options) => regressionLines(posterior.summary(options), posterior.distribution),
    group() {
      throw new Stop(
        "--group is for a fit made with --by; for a regression's groups use dsba predict --effects",
      );
    },
    distributions: () => posterior.distribution,
    draws: (options) => ({ table: posterior.drawsTable(options), run: posterior.record.run }),
    subject: () => posterior,
    comparable: () => posterior,
    posterior() {
      throw new Stop("this command needs a density fit; for a regression use dsba predict --newdata FILE");
    },
    regression: posterior,
  };
}

export const regressionKind: Kind = {
  open: (content) => regressionResult(restoreRegression(content)),
  resume: async ({ bytes }, options) => regressionResult(await resumeRegression(bytes, options)),
};
