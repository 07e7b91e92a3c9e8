import { MixtureDistribution, Posterior, diagnosticsOf, type Run } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import type { Chart } from "./drawing/chart";
import { rankChart, traceChart } from "./figures/chains";
import { densityChart, drawsChart } from "./figures/density";
import { depthChart } from "./figures/depth";
import { intervalPanel } from "./figures/intervals";
import { meanChart } from "./figures/mean";
import { predictiveChart } from "./figures/predictive";
import { hazardChart, tailChart } from "./figures/tails";
import { treeChart } from "./figures/tree";
import type { View } from "./options";
import { empiricalOf, empiricalOfValues } from "./sample/empirical";
import { valueAxis, type Series } from "./sample/value-axis";
import { percentText, shorten } from "./wording";

export type Groups = ReadonlyMap<string, Posterior | Error>;

/** A fit, a distribution without data (a prior, or a preview during sampling), or the fits of several groups. */
export type Subject = Posterior | MixtureDistribution | Groups;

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
  | "trace"
  | "rank";

/** The figures that a subject has, the main one first. Each is computed when it is called. */
export type Charts = Partial<Record<FigureName, () => Chart>>;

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

/** Puts notes first under each figure, so that they travel with it. */
function withNotes(charts: Charts, notes: readonly string[]): Charts {
  const entries = Object.entries(charts).map(([name, chartOf]) => [
    name,
    () => {
      const chart = chartOf();
      return { ...chart, notes: [...notes, ...(chart.notes ?? [])] };
    },
  ]);
  return Object.fromEntries(entries);
}

const NOT_CONVERGED = "NOT CONVERGED: do not rely on this figure.";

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
  const charts = {
    ...curveCharts([series], view),
    ...(sample && { predictive: () => predictiveChart(posterior, sample, view) }),
    tree: () => treeChart(series, view),
    ...(hasMean && { mean: () => meanChart(posterior, view) }),
    ...(typeof depth !== "number" &&
      evidence && { depth: () => depthChart(depth, evidence.depthProbability, view) }),
    draws: () => drawsChart(posterior, valueAxis([series], view), "Draws from the posterior", view),
    ...(hasPrior && {
      prior: () =>
        drawsChart(posterior.prior({ extensions }), valueAxis([series], view), "Draws from the prior", view),
    }),
    ...chainCharts(run, view),
  };
  return withNotes(charts, run.converged ? [] : [NOT_CONVERGED]);
}

export function fittedGroups(groups: Groups): { name: string; posterior: Posterior }[] {
  return [...groups].flatMap(([name, posterior]) =>
    posterior instanceof Error ? [] : [{ name, posterior }],
  );
}

/** A sentence that names some groups, or nothing if there are none. */
function naming(opening: string, names: readonly string[]): string[] {
  const listed = names.slice(0, 8).map((name) => shorten(name, 30));
  const rest = names.length - listed.length;
  return names.length > 0 ? [`${opening}: ${listed.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}.`] : [];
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
    ...withNotes(
      curveCharts(overlaid, view),
      overlaid.length < fitted.length
        ? [`These are the ${overlaid.length} largest of ${fitted.length} groups.`]
        : [],
    ),
    mean: () => {
      const means = fitted.map(({ name, posterior }) => ({ name, ...posterior.mean({ level }) }));
      return {
        title: "The mean of each group",
        legend: [
          { label: `Estimate and ${percentText(level)} interval`, shape: "line", colour: theme.series[0] },
        ],
        panels: [intervalPanel(means, { theme, label: `mean of ${label}` })],
        notes: means.some(({ lower, upper }) => lower === upper) ? ["A fixed mean has no interval."] : [],
      };
    },
    ...withNotes(
      chainCharts(worst.posterior.record.run, view),
      naming("The group with the largest R-hat", [worst.name]),
    ),
  };
  return withNotes(charts, [
    ...naming(
      "NOT CONVERGED",
      fitted.filter(({ posterior }) => !posterior.converged).map(({ name }) => name),
    ),
    ...naming(
      "Could not be fitted",
      [...groups.keys()].filter((name) => groups.get(name) instanceof Error),
    ),
  ]);
}

export function chartsOf(subject: Subject, view: View): Charts {
  if (subject instanceof Posterior) return posteriorCharts(subject, view);
  if (subject instanceof MixtureDistribution) return distributionCharts(subject, view);
  if (subject instanceof Map) return groupCharts(subject, view);
  throw new InputError(
    "there is nothing to plot in this value; pass a fit, a prior's draws, or the map that fitGroups returns",
  );
}
