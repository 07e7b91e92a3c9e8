import { GROUPS_KIND, groupsRecord, restoreGroups, resumeGroups, type Posterior } from "@dsba/fit";
import { Stop } from "../failure";
import { groupSummaryLines } from "../terminal/group-summary";
import { quotedNames } from "../terminal/layout";
import { densityResult } from "./density";
import type { Kind, Level, Result } from "./result";

/** How the rows were parted. */
interface Grouping {
  /** The column that names the groups. */
  readonly by: string;
  /** Rows that named no group. */
  readonly skipped: number;
}

/** The fits that --by makes. */
export function groupsResult(
  fits: ReadonlyMap<string, Posterior | Error>,
  { by, skipped }: Grouping,
): Result {
  const entries = [...fits];
  const fitted = new Map(
    entries.flatMap(([name, fit]) => (fit instanceof Error ? [] : [[name, fit] as const])),
  );
  const failed = entries.flatMap(([name, fit]) =>
    fit instanceof Error ? [{ name, error: fit.message }] : [],
  );
  if (fitted.size === 0) throw new Stop(`no group could be fitted; "${failed[0].name}": ${failed[0].error}`);
  const unconverged = [...fitted].filter(([, fit]) => !fit.converged).map(([name]) => name);
  const warnings = [
    failed.length > 0 &&
      `${quotedNames(failed.map(({ name }) => name))} could not be fitted (${failed[0].error})`,
    unconverged.length > 0 && `${quotedNames(unconverged)} did not converge`,
  ].filter(Boolean);

  const summary = (options: Level) => ({
    converged: warnings.length === 0,
    by,
    observations: [...fitted.values()].reduce((sum, { record }) => sum + record.description.observations, 0),
    skipped: [...fitted.values()].reduce((sum, { record }) => sum + record.description.skipped, skipped),
    groups: entries.map(([name, fit]) =>
      fit instanceof Error
        ? { name, converged: false, error: fit.message }
        : { name, ...fit.summary(options) },
    ),
  });
  const needsGroup = (): never => {
    throw new Stop(`this fit has the groups ${quotedNames([...fitted.keys()])}; choose one with --group`);
  };
  return {
    warning: warnings.length === 0 ? undefined : `of the groups, ${warnings.join(", and ")}`,
    file: () => ({ kind: GROUPS_KIND, content: { by, skipped, ...groupsRecord(fits) } }),
    summary,
    summaryLines: (options) => groupSummaryLines(summary(options), fitted),
    group(name) {
      const fit = fits.get(name);
      if (!fit)
        throw new Stop(`there is no group "${name}"; the groups are ${quotedNames([...fits.keys()])}`);
      if (fit instanceof Error) throw new Stop(`the group "${name}" could not be fitted: ${fit.message}`);
      return densityResult(fit);
    },
    distributions: () => fitted,
    subject: () => fits,
    draws: needsGroup,
    comparable: needsGroup,
    posterior: needsGroup,
  };
}

/** A file that the library wrote by itself does not say how its rows were parted. */
function groupingOf(content: unknown): Grouping {
  const { by, skipped }: Record<string, unknown> = Object(content);
  return { by: typeof by === "string" ? by : "group", skipped: typeof skipped === "number" ? skipped : 0 };
}

export const groupsKind: Kind = {
  open: (content) => groupsResult(restoreGroups(content), groupingOf(content)),
  resume: async ({ bytes, file }, options) =>
    groupsResult(await resumeGroups(bytes, options), groupingOf(file.content)),
};
