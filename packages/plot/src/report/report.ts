import { countText, MixtureDistribution, Posterior, diagnosticsOf, sharedNotes } from "@dsba/fit";
import type { RegressionPosterior } from "@dsba/regression";
import { chartSvg } from "../drawing/svg";
import { MIXED } from "../figures/regression";
import { markup, type Content } from "../markup";
import { viewOf, type FigureOptions, type View } from "../options";
import { chartsOf, fittedGroups, isRegression, type FigureName, type Groups, type Subject } from "../subject";
import { decimalText, estimateTexts, percentText } from "../wording";
import { convergenceVerdict, diagnosticsInWords } from "./diagnostics";
import { list, listing, page, section, table, verdict } from "./page";
import {
  coefficientsTable,
  criteriaTable,
  estimatesOf,
  estimatesTable,
  meanTexts,
  regressionEstimatesTable,
  sampleSentence,
} from "./tables";

export interface ReportOptions extends Pick<
  FigureOptions,
  "label" | "level" | "scale" | "range" | "extensions"
> {
  readonly title?: string;
  /** The command that reproduces the fit. */
  readonly command?: string;
}

/** How to read a figure. */
const CAPTIONS: Partial<Record<FigureName, string>> = {
  density:
    "The line is the mean across draws. The band is pointwise: at each value, it holds the density with the stated probability.",
  hazard:
    "The hazard is the density divided by the survival function: the rate at which what has lasted this far ends here.",
  predictive:
    "Each replicate is a sample of the same size, simulated from one draw of the fit. A few points outside the band are to be expected; a run of them shows where the model misses.",
  tree: "The mean splits the mixing distribution in two, the mean of each part splits that part, and so on. The last row holds the means of the mixture's components.",
  prior:
    "What the model allows before it sees the data. The fit is sound only if shapes like the data's are within its reach.",
  effects:
    "Each effect is estimated with the help of all the others, so one with little data of its own is drawn towards them.",
  trace: "Chains that have converged overlap, with no drift and no long flat stretch.",
  rank: "All draws are ranked together. Chains that agree stay near the dashed line; one that slopes or bulges has explored a different region.",
};

/** What a report says of one kind of subject. */
interface Contents {
  readonly title: string;
  readonly subtitle: string;
  readonly body: Content;
  /** The resolved models, by heading. */
  readonly models: readonly (readonly [heading: string, model: object])[];
}

/** Draws those of the named figures that the subject has. */
type Figures = (...names: FigureName[]) => Content;

const MODEL_HEADING = "Model file, with every default resolved";

const titled = (what: string, label: string | undefined) =>
  label === undefined ? what : `${what} of ${label}`;

function posteriorContents(posterior: Posterior, figures: Figures, { level, label }: View): Contents {
  const summary = posterior.summary({ level });
  const { run } = posterior.record;
  const { kernel, variant } = summary.model;
  // The hazard is of interest for durations and losses.
  const hazard = summary.censored > 0 || (posterior.support[0] === 0 && posterior.support[1] === Infinity);
  return {
    title: titled("The distribution", label ?? summary.label),
    subtitle: `${sampleSentence(summary)}. A mixture of ${kernel} kernels with a barycenter prior (${variant} variant).`,
    body: [
      convergenceVerdict(run),
      figures("density"),
      estimatesTable(summary),
      section("Notes", list(summary.notes)),
      section("Probabilities", figures("cdf"), hazard && figures("survival", "hazard")),
      section(
        "Does the model fit?",
        figures("predictive"),
        summary.observations > 0 && criteriaTable(summary),
      ),
      section("Prior and posterior", figures("mean", "tree", "depth", "prior")),
      section("Did the sampler work?", diagnosticsInWords(run), figures("trace", "rank")),
    ],
    models: [[MODEL_HEADING, summary.model]],
  };
}

function distributionContents(
  distribution: MixtureDistribution,
  figures: Figures,
  { level, label }: View,
): Contents {
  return {
    title: titled("A random distribution", label),
    subtitle: `From ${countText(distribution.length, "draw")}.`,
    body: [
      figures("draws"),
      estimatesTable(estimatesOf(distribution, level)),
      figures("density", "cdf", "tree"),
    ],
    models: [],
  };
}

function groupContents(groups: Groups, figures: Figures, { level, label }: View): Contents {
  const fitted = fittedGroups(groups).map((group) => ({ ...group, ...group.posterior.record }));
  const failures = [...groups].flatMap(([name, result]) =>
    result instanceof Error ? [`${name}: ${result.message}`] : [],
  );
  const unconverged = fitted.filter(({ run }) => !run.converged).map(({ name }) => name);
  const interval = `${percentText(level)} interval`;
  const estimates = fitted.map(({ name, posterior, description }) => [
    name,
    decimalText(description.observations, 0),
    ...meanTexts({ ...posterior.mean({ level }), fixed: posterior.mixtures.fixedMean !== undefined }),
    ...estimateTexts(posterior.sd({ level, maxDraws: 1000 })),
  ]);
  const diagnostics = fitted.map(({ name, run }) => {
    const { rhat, essBulk, essTail, divergences } = diagnosticsOf(run);
    return [
      name,
      run.converged ? "yes" : "NO",
      decimalText(rhat, 3),
      ...[essBulk, essTail, divergences].map((n) => decimalText(n, 0)),
      String(run.seed),
    ];
  });
  const total = fitted.reduce((sum, { description }) => sum + description.observations, 0);
  return {
    title: `${titled("The distribution", label ?? fitted.at(0)?.description.label)}, by group`,
    subtitle: `${countText(total, "observation")} in ${countText(fitted.length, "group")}, each fitted on its own.`,
    body: [
      unconverged.length > 0
        ? verdict(false, "Not converged:", `do not rely on the results for ${unconverged.join(", ")}.`)
        : fitted.length > 0 && verdict(true, "The chains converged", "in every group that was fitted."),
      failures.length > 0 && [
        verdict(false, `${countText(failures.length, "group")} could not be fitted.`, ""),
        list(failures),
      ],
      figures("density"),
      table(["Group", "Size", "Mean", interval, "SD", interval], estimates),
      section(
        "Notes",
        list(
          sharedNotes(
            fitted.map(({ name, notes, run }) => [name, [...notes, ...run.notes]]),
            (names) => names.join(", "),
          ),
        ),
      ),
      section(
        "The groups compared",
        figures("mean", "cdf"),
        fitted.some(({ description }) => description.censored > 0) && figures("survival", "hazard"),
      ),
      section(
        "Did the sampler work?",
        table(["Group", "Converged", "R-hat", "Bulk ESS", "Tail ESS", "Divergences", "Seed"], diagnostics),
        figures("trace", "rank"),
      ),
    ],
    models: fitted.map(({ name, model }) => [`Model file for ${name}`, model]),
  };
}

function regressionContents(regression: RegressionPosterior, figures: Figures, { level }: View): Contents {
  const summary = regression.summary({ level });
  const { formula, family, kind, groups, observations } = summary;
  const { run } = regression.record;
  const { all } = MIXED[kind];
  const name = {
    linear: "Linear regression",
    "random intercept": "Regression with random intercepts",
    "meta-analysis": "Meta-analysis",
  }[kind];
  const grouping =
    kind === "random intercept" && groups
      ? `, in ${countText(groups, "group")} with a ${family} response`
      : "";
  return {
    title: formula,
    subtitle: `${name}: ${sampleSentence({ ...summary, effectiveSize: observations })}${grouping}. The ${all} follow a mixture with a barycenter prior.`,
    body: [
      convergenceVerdict(run),
      coefficientsTable(summary),
      figures("coefficients"),
      section("Notes", list(summary.notes)),
      section(
        `The ${all}`,
        figures("density"),
        regressionEstimatesTable(summary),
        figures("effects", "tree"),
      ),
      section("Does the model fit?", figures("predictive"), criteriaTable(summary)),
      section("Did the sampler work?", diagnosticsInWords(run), figures("trace", "rank")),
    ],
    models: [[MODEL_HEADING, summary.model]],
  };
}

function contentsOf(subject: Subject, figures: Figures, view: View): Contents {
  if (subject instanceof Posterior) return posteriorContents(subject, figures, view);
  if (subject instanceof MixtureDistribution) return distributionContents(subject, figures, view);
  if (isRegression(subject)) return regressionContents(subject, figures, view);
  return groupContents(subject, figures, view);
}

/** JSON with one key to a line. */
function modelText(model: object): string {
  const lines = Object.entries(model).flatMap(([key, value]) =>
    value === undefined ? [] : `  "${key}": ${JSON.stringify(value)}`,
  );
  return `{\n${lines.join(",\n")}\n}`;
}

/**
 * One HTML file with the estimates, figures, diagnostics and model of a fit. It holds no script and makes no
 * request, and its size does not grow with the number of draws or observations.
 */
export function report(subject: Subject, { title, command, ...options }: ReportOptions = {}): string {
  const view = viewOf({ ...options, width: 784 });
  const charts = chartsOf(subject, view);
  const figures: Figures = (...names) =>
    names.map((name) => {
      const [chart, caption] = [charts[name], CAPTIONS[name]];
      return (
        chart &&
        markup`\n<figure id="${name}">${chartSvg(chart(), view)}${caption && markup`<figcaption>${caption}</figcaption>`}</figure>`
      );
    });
  const contents = contentsOf(subject, figures, view);
  return page(title ?? contents.title, contents.subtitle, [
    contents.body,
    section(
      "To reproduce this",
      command !== undefined && listing("Command", command),
      contents.models.map(([heading, model]) => listing(heading, modelText(model))),
    ),
  ]);
}
