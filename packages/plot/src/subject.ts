import { MixtureDistribution, Posterior, diagnosticsOf, type Run } from "@dsba/fit";
import type { RegressionPosterior } from "@dsba/regression";
import { InputError } from "@dsba/sba-core";
import type { Chart } from "./drawing/chart";
import { rankChart, traceChart } from "./figures/chains";
import { densityChart } from "./figures/density";
import { DRAWS_SHOWN, drawsChart } from "./figures/draws";
import { depthChart } from "./figures/depth";
import { intervalKey, intervalPanel } from "./figures/intervals";
import { meanChart } from "./figures/mean";
import { predictiveChart } from "./figures/predictive";
import { MIXED, coefficientChart, effectsChart } from "./figures/regression";
import { hazardChart, tailChart } from "./figures/tails";
import { treeChart } from "./figures/tree";
import type { View } from "./options";
import { empiricalOf, empiricalOfValues } from "./sample/empirical";
import { valueAxis, type Series } from "./sample/value-axis";
import { shorten } from "./wording";

export type Groups = ReadonlyMap<string, Posterior | Error>;

/** A fit, a distribution without data (a prior, or a preview during sampling), several groups' fits, or a regression. */
export type Subject = Posterior | MixtureDistribution | Groups | RegressionPosterior;

export type FigureName =
  | "density"
  | "cdf"
  | "survival"
  | "hazard"
  | "predictive"
  | "tree"
  | "mean"
  | "depth"
  | "draws"
  | "prior"
  | "coefficients"
  | "effects"
  | "trace"
  | "rank";

/** The figures that a subject has, the main one first. Each is computed when it is called. */
type Charts = Partial<Record<FigureName, () => Chart>>;

function curveCharts(all: readonly Series[], view: View): Charts {
  return {
    density: () => densityChart(all, view),
    cdf: () => tailChart(all, "cdf", view),
    survival: () => tailChart(all, "survival", view),
    hazard: () => hazardChart(all, view),
  };
}

function chainCharts(run: Run, view: View): Charts {
  return run.monitored.length > 0
    ? { trace: () => traceChart(run, view), rank: () => rankChart(run, view) }
    : {};
}

/** Gives every figure these remarks, so that they travel with it. */
function remarked(charts: Charts, { warning, note }: { warning?: string; note?: string }): Charts {
  const entries = Object.entries(charts).map(([name, chartOf]) => [
    name,
    (): Chart => {
      const chart = chartOf();
      return { ...chart, warning: warning ?? chart.warning, notes: [note ?? "", ...(chart.notes ?? [])] };
    },
  ]);
  return Object.fromEntries(entries);
}

function withVerdict(charts: Charts, { converged }: Run): Charts {
  return converged ? charts : remarked(charts, { warning: "Not converged: do not rely on this figure." });
}

function distributionCharts(distribution: MixtureDistribution, view: View): Charts {
  const series = { distribution, sample: view.values && empiricalOfValues(view.values) };
  return {
    ...curveCharts([series], view),
    tree: () => treeChart(series, view),
    draws: () => drawsChart(distribution, valueAxis([series], view), "Draws of the density", view),
  };
}

function posteriorCharts(posterior: Posterior, options: View): Charts {
  const { model, description, evidence, run } = posterior.record;
  const view = { ...options, label: options.label ?? description.label };
  const sample = empiricalOf(posterior);
  const series = { distribution: posterior, sample };
  const { depth } = model;
  const { extensions } = view;
  const hasPrior = extensions !== undefined || !JSON.stringify(model).includes('"extension":');
  const hasMean =
    typeof model.mean === "number" ? description.censored === 0 && description.sd > 0 : hasPrior;
  const prior = () => posterior.prior({ extensions, draws: DRAWS_SHOWN });
  const charts = {
    ...curveCharts([series], view),
    ...(sample && { predictive: () => predictiveChart(posterior, sample, view) }),
    tree: () => treeChart(series, view),
    ...(hasMean && { mean: () => meanChart(posterior, view) }),
    ...(typeof depth !== "number" &&
      evidence && { depth: () => depthChart(depth, evidence.depthProbability, view) }),
    draws: () => drawsChart(posterior, valueAxis([series], view), "Draws from the posterior", view),
    ...(hasPrior && {
      prior: () => drawsChart(prior(), valueAxis([series], view), "Draws from the prior", view),
    }),
    ...chainCharts(run, view),
  };
  return withVerdict(charts, run);
}

function regressionCharts(regression: RegressionPosterior, options: View): Charts {
  const { distribution, record } = regression;
  const { kind, data } = record.problem;
  const { one, all } = MIXED[kind];
  const view = { ...options, label: options.label ?? one };
  // Estimated effects are shrunken, and censored rows have no residual, so neither is a sample of the mixture.
  const residuals = kind === "linear" ? regression.residuals() : undefined;
  const sample = residuals?.every(Number.isFinite)
    ? { ...empiricalOfValues(residuals), name: "Residuals" }
    : undefined;
  const series = { distribution, sample };
  const charts: Charts = {
    density: () => ({ ...densityChart([series], view), title: `Density of the ${all}` }),
    ...(data.names.length > 0 && { coefficients: () => coefficientChart(regression, view) }),
    ...(kind !== "linear" && { effects: () => effectsChart(regression, view) }),
    cdf: () => ({ ...tailChart([series], "cdf", view), title: `Distribution function of the ${all}` }),
    ...(sample && { predictive: () => predictiveChart(distribution, sample, view) }),
    tree: () => treeChart(series, view),
    draws: () => drawsChart(distribution, valueAxis([series], view), "Draws from the posterior", view),
    ...chainCharts(record.run, view),
  };
  return withVerdict(charts, record.run);
}

export function fittedGroups(groups: Groups): { name: string; posterior: Posterior }[] {
  return [...groups].flatMap(([name, posterior]) =>
    posterior instanceof Error ? [] : [{ name, posterior }],
  );
}

/** A sentence that names some groups, or nothing if there are none. */
function naming(opening: string, names: readonly string[]): string | undefined {
  const listed = names.slice(0, 8).map((name) => shorten(name, 30));
  const rest = names.length - listed.length;
  return names.length > 0
    ? `${opening}: ${listed.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}.`
    : undefined;
}

function groupCharts(groups: Groups, options: View): Charts {
  const fitted = fittedGroups(groups);
  if (fitted.length === 0) return {};
  const view = { ...options, label: options.label ?? fitted[0].posterior.record.description.label };
  const { theme, level, label = "the values" } = view;
  const size = ({ posterior }: (typeof fitted)[number]) => posterior.record.description.observations;
  const largest = fitted.toSorted((a, b) => size(b) - size(a)).slice(0, theme.series.length);
  const overlaid = fitted
    .filter((group) => largest.includes(group))
    .map(({ name, posterior }) => ({ name, distribution: posterior, sample: empiricalOf(posterior) }));
  const rhat = ({ posterior }: (typeof fitted)[number]) =>
    diagnosticsOf(posterior.record.run).rhat || Infinity;
  const worst = fitted.reduce((a, b) => (rhat(b) > rhat(a) ? b : a));
  const charts: Charts = {
    ...remarked(curveCharts(overlaid, view), {
      note:
        overlaid.length < fitted.length
          ? `These are the ${overlaid.length} largest of ${fitted.length} groups.`
          : undefined,
    }),
    mean: () => {
      const means = fitted.map(({ name, posterior }) => ({ name, ...posterior.mean({ level }) }));
      return {
        title: "The mean of each group",
        legend: [intervalKey(view)],
        panels: [intervalPanel(means, { theme, label: `mean of ${label}` })],
        notes: means.some(({ lower, upper }) => lower === upper) ? ["A fixed mean has no interval."] : [],
      };
    },
    ...remarked(chainCharts(worst.posterior.record.run, view), {
      note: naming("The group with the largest R-hat", [worst.name]),
    }),
  };
  return remarked(charts, {
    warning: naming(
      "Not converged",
      fitted.filter(({ posterior }) => !posterior.converged).map(({ name }) => name),
    ),
    note: naming(
      "Could not be fitted",
      [...groups.keys()].filter((name) => groups.get(name) instanceof Error),
    ),
  });
}

/** By its shape, so that a page with no regression need not load that package. */
export function isRegression(subject: Subject): subject is RegressionPosterior {
  return "groupEffects" in Object(subject);
}

export function chartsOf(subject: Subject, view: View): Charts {
  if (subject instanceof Posterior) return posteriorCharts(subject, view);
  if (subject instanceof MixtureDistribution) return distributionCharts(subject, view);
  if (isRegression(subject)) return regressionCharts(subject, view);
  if (subject instanceof Map) return groupCharts(subject, view);
  throw new InputError(
    "there is nothing to plot in this value; pass a fit, a prior's draws, or the map that fitGroups returns",
  );
}
