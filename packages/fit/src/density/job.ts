import {
  type Cells,
  DepthBridge,
  type MixtureData,
  MixturePosterior,
  type Sketch,
  type Units,
  allocateDraws,
  componentCount,
  drawLogDensity,
  pointStatistics,
  startFromData,
  storeDraw,
} from "@dsba/location-scale";
import type { Extensions } from "../model/extensions";
import { mixtureModel } from "../model/mixture-model";
import type { ResolvedModel } from "../model/resolved-model";
import type { Evidence } from "../record";
import { mixtureColumns } from "../sampling/mixture-table";
import type { ChainModel, Visit } from "../sampling/segment";
import type { Table } from "../sampling/table";

/** What a thread needs to sample a density. It is plain data. */
export interface DensityJob {
  readonly model: ResolvedModel;
  readonly units: Units;
  /** The data as the sampler reads them: the problem's fine cells, merged at `cuts`. */
  readonly data: MixtureData;
  readonly cuts: Int32Array;
  /** Fewer points that stand for the cells in gradients. */
  readonly guide?: Cells;
  /** Where the density is monitored, in standard units. */
  readonly watched: readonly number[];
  /** For a random depth: the depths' probabilities, once they are known. */
  readonly evidence?: Evidence;
  /** If set, the chains run on the path to a depth, from the prior or else from the depth before. */
  readonly path?: { readonly to: number; readonly fromPrior: boolean };
}

export function depthsOf({ depth }: ResolvedModel): number[] {
  return typeof depth === "number" ? [depth] : depth.weights.map((_, i) => depth.min + i);
}

/** What turns a log-likelihood in standard units into one in the data's. */
export function logUnitChange({ data, units }: Pick<DensityJob, "data" | "units">): number {
  return -Math.log(Math.abs(units.scale)) * data.cells.count.reduce((sum, n) => sum + n, 0);
}

export function buildDensityModel(job: DensityJob, extensions: Extensions): ChainModel {
  const { path } = job;
  const posteriorAt = (depth: number) =>
    new MixturePosterior(mixtureModel(job, depth, extensions), job.data, job.guide);
  const posteriors = (path ? [path.to] : depthsOf(job.model)).map(posteriorAt);
  const start: ChainModel["start"] = (part, random) => {
    const position = new Float64Array(posteriors[part].dimension);
    startFromData(posteriors[part].mixture, sketchOf(job.data), random, position);
    return position;
  };
  if (!path) {
    return {
      targets: posteriors,
      probability: job.evidence?.depthProbability,
      start,
      tabulate: tabulator(job, posteriors),
    };
  }
  return {
    targets: path.fromPrior ? posteriors : [new DepthBridge(posteriorAt(path.to - 1), posteriors[0])],
    start,
    tabulate: (visits) => ({
      rows: visits.length,
      monitored: {},
      columns: { logLikelihood: new Float64Array(visits.flatMap((visit) => visit.logLikelihood)) },
    }),
  };
}

/** The cells, and each censored interval at its midpoint or its finite end. */
function sketchOf({ cells, censored: { count, lower, upper } }: MixtureData): Sketch {
  const standIns = lower.map((from, i) =>
    from === -Infinity ? upper[i] : upper[i] === Infinity ? from : (from + upper[i]) / 2,
  );
  return {
    position: new Float64Array([...cells.position, ...standIns]),
    count: new Float64Array([...cells.count, ...count]),
  };
}

/** Each draw's mixture, with its density at the watched points, its log-likelihood and a mean that is not fixed. */
function tabulator(
  job: DensityJob,
  posteriors: readonly MixturePosterior[],
): (visits: readonly Visit[]) => Table {
  const { units, watched, model, data } = job;
  const deepest = posteriors[posteriors.length - 1].mixture.model;
  const piles = model.piles.length;
  const hasData = data.cells.count.length + data.censored.count.length > 0;
  const unitChange = logUnitChange(job);
  const allocate = (rows: number) => allocateDraws(rows, componentCount(deepest), piles);
  const logDensityOf = drawLogDensity(deepest.kernel, allocate(0), pointStatistics(deepest.kernel, watched));
  return (visits) => {
    const rows = visits.length;
    const draws = allocate(rows);
    const densities = watched.map(() => new Float64Array(rows));
    const logLikelihood = new Float64Array(rows);
    visits.forEach(({ part, position, logLikelihood: [value] }, row) => {
      const { mixture } = posteriors[part];
      mixture.forward(position);
      storeDraw(mixture, draws, row);
      const share = mixture.root.weight[piles] / Math.abs(units.scale);
      const logDensity = logDensityOf(row, draws);
      for (let point = 0; point < densities.length; point++)
        densities[point][row] = share * Math.exp(logDensity[point]);
      logLikelihood[row] = value + unitChange;
    });
    const monitored = Object.fromEntries(densities.map((values, point) => [`density[${point + 1}]`, values]));
    if (hasData) monitored.logLikelihood = logLikelihood;
    if (typeof model.mean !== "number")
      monitored.mean = draws.mean.map((x) => units.origin + units.scale * x);
    return { rows, monitored, columns: mixtureColumns(draws) };
  };
}
