import { links } from "@dsba/kernels";
import { drawLogDensity, pointStatistics, type Cells, type MixtureData } from "@dsba/location-scale";
import { pointwiseCriteria, type PointwiseCriteria } from "@dsba/mcmc";
import { toStandard } from "../model/units";
import { Draw } from "./draw";
import { acrossDraws, type RowSource } from "./draw-selection";
import { interpolateCriteria } from "./interpolation";
import { continuousShare, fromStandard, type Mixtures } from "./mixtures";
import { supportOf } from "./predictive";

/** One entry for each distinct observation: cells, then censored ones, then point masses. */
export interface Pointwise {
  readonly criteria: readonly PointwiseCriteria[];
  readonly count: Float64Array;
  /** In the data's units; Infinity for a censored observation. */
  readonly value: Float64Array;
  readonly draws: number;
}

/** A log-likelihood with less posterior variance than this is constant, and has no tail to fit. */
const CONSTANT = 1e-12;

export function criteriaOf(logLikelihood: Float64Array): PointwiseCriteria {
  const [first] = logLikelihood;
  const criteria = pointwiseCriteria(
    logLikelihood.length > 1 ? logLikelihood : Float64Array.of(first, first),
  );
  return criteria.pWaic < CONSTANT ? { ...criteria, paretoK: 0 } : criteria;
}

/**
 * The log density of one observation in each of the chosen cells. For rounded values it is the density's average
 * over the rounding interval, by the two-point Gauss rule, and not the sampler's lower bound on that.
 */
function cellRows(
  mixtures: Mixtures,
  cells: Cells,
  chosen: readonly number[],
  resolution: number,
): RowSource {
  const { kernel, units, draws } = mixtures;
  const { lower, upper } = links[kernel.support];
  const half = resolution / Math.abs(units.scale) / 2;
  const gaussNodes = (cell: number) => {
    const x = cells.position[cell];
    const offset = Math.min(half, x - lower, upper - x) / Math.sqrt(3);
    return [x - offset, x + offset];
  };
  return (start, end) => {
    const block = chosen.slice(start, end);
    const pick = (values: Float64Array) => Float64Array.from(block, (cell) => values[cell]);
    const statistics =
      half > 0
        ? pointStatistics(kernel, block.flatMap(gaussNodes))
        : { t1: pick(cells.t1), t2: pick(cells.t2) };
    const logDensityOf = drawLogDensity(kernel, draws, statistics);
    const row = new Float64Array(block.length);
    return (draw) => {
      const values = logDensityOf(draw);
      const shift = Math.log(continuousShare(mixtures, draw) / Math.abs(units.scale));
      if (half === 0) for (let i = 0; i < row.length; i++) row[i] = values[i] + shift;
      else for (let i = 0; i < row.length; i++) row[i] = logMeanExp(values[2 * i], values[2 * i + 1]) + shift;
      return row;
    };
  };
}

/** log((eᵃ + eᵇ) / 2), which is their mean plus log cosh of half their difference. */
function logMeanExp(a: number, b: number): number {
  const square = (a - b) * (a - b);
  if (square < 0.01) return (a + b) / 2 + square * (1 / 8 - square * (1 / 192 - square / 2880));
  return Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b))) - Math.LN2;
}

/** (lower, upper] in the data's units, and what is added to the logarithm of its probability. */
interface Interval {
  readonly lower: number;
  readonly upper: number;
  readonly shift: number;
}

function intervalRows(mixtures: Mixtures, intervals: readonly Interval[]): RowSource {
  return (start, end) => {
    const block = intervals.slice(start, end);
    return (index) => {
      const draw = new Draw(mixtures, index);
      return block.map(({ lower, upper, shift }) => draw.logProbability(lower, upper) + shift);
    };
  };
}

/**
 * Each observation's predictive criteria under the chosen draws, in the data's units.
 *
 * An exact value scores its density. A rounded one scores its interval's probability over the rounding step,
 * whether it was fitted as spread or as censored, and on any support, so that all such fits compare. A censored
 * observation and a point mass score their probabilities.
 */
export function evaluatePointwise(
  mixtures: Mixtures,
  { cells, censored, piles }: MixtureData,
  resolution: number,
  draws: Int32Array,
): Pointwise {
  const { kernel, units } = mixtures;
  const [first, last] = supportOf(mixtures);
  const reduce = (rows: number, source: RowSource) => acrossDraws(rows, draws, source, criteriaOf);
  const reduceIntervals = (list: readonly Interval[]) => reduce(list.length, intervalRows(mixtures, list));
  const perStep = -Math.log(resolution);

  // A density may be singular at a bound, so a rounding interval that touches one is integrated exactly.
  const cellValue = cells.position.map((x) => fromStandard(units, x));
  const clearance = (cell: number) => Math.min(cellValue[cell] - first, last - cellValue[cell]);
  const touchesBound = (cell: number) => clearance(cell) < 0.75 * resolution;
  const roundingInterval = (cell: number): Interval => {
    const half = Math.min(resolution / 2, clearance(cell));
    return { lower: cellValue[cell] - half, upper: cellValue[cell] + half, shift: perStep };
  };
  const evaluateCells = (chosen: readonly number[]) => {
    const inner = chosen.filter((cell) => !touchesBound(cell));
    const ofInner = reduce(inner.length, cellRows(mixtures, cells, inner, resolution));
    const ofOuter = reduceIntervals(chosen.filter(touchesBound).map(roundingInterval));
    let [i, o] = [0, 0];
    return chosen.map((cell) => (touchesBound(cell) ? ofOuter[o++] : ofInner[i++]));
  };

  // A limit on a point mass must come back as exactly that value, or rounding error decides whether it is inside.
  const toValue = (x: number) =>
    mixtures.piles.find((value) => toStandard(units, value) === x) ?? fromStandard(units, x);
  const intervals = Array.from(censored.lower, (from, i) => {
    const ends = [from, censored.upper[i]].map(toValue);
    const [lower, upper] = [Math.min(...ends), Math.max(...ends)];
    const [low, high] = [Math.max(lower, first), Math.min(upper, last)];
    const rounded = high - low <= resolution * 1.001;
    return { lower, upper, shift: rounded ? perStep : 0, value: rounded ? (low + high) / 2 : Infinity };
  });

  // Those open on the same side, like those that are rounded values, are smooth in one coordinate.
  const { link } = links[kernel.support];
  const families = new Map<string, { row: number; at: number }[]>();
  intervals.forEach(({ value }, row) => {
    const [from, to] = [censored.lower[row], censored.upper[row]];
    const family =
      from === -Infinity ? "below" : to === Infinity ? "above" : value < Infinity ? "rounded" : "between";
    const members = families.get(family) ?? [];
    members.push({ row, at: link(family === "below" ? to : from) });
    families.set(family, members);
  });
  const ofCensored = new Array<PointwiseCriteria>(intervals.length);
  for (const [family, members] of families) {
    const evaluate = (chosen: readonly number[]) =>
      reduceIntervals(chosen.map((i) => intervals[members[i].row]));
    const of = (value: (member: (typeof members)[number]) => number) => Float64Array.from(members, value);
    const criteria =
      family === "between"
        ? evaluate([...members.keys()])
        : interpolateCriteria(
            of(({ at }) => at),
            of(({ row }) => censored.count[row]),
            evaluate,
          );
    members.forEach(({ row }, i) => (ofCensored[row] = criteria[i]));
  }

  const width = piles.count.length;
  const pileRows: RowSource = (start, end) => (draw) =>
    mixtures.draws.pileWeight.subarray(draw * width + start, draw * width + end).map(Math.log);

  return {
    criteria: interpolateCriteria(cells.position.map(link), cells.count, evaluateCells).concat(
      ofCensored,
      reduce(width, pileRows),
    ),
    count: join(cells.count, censored.count, piles.count),
    value: join(
      cellValue,
      intervals.map(({ value }) => value),
      mixtures.piles,
    ),
    draws: draws.length,
  };
}

/** The criteria of some entries of `evaluatePointwise`'s result, given by their ascending positions in it. */
export function evaluateRows(
  mixtures: Mixtures,
  { cells, censored, piles }: MixtureData,
  resolution: number,
  rows: readonly number[],
  draws: Int32Array,
): PointwiseCriteria[] {
  const firstCensored = cells.count.length;
  const firstPile = firstCensored + censored.count.length;
  const among = (first: number) => (values: Float64Array) =>
    Float64Array.from(
      rows.filter((row) => row >= first && row < first + values.length),
      (row) => values[row - first],
    );
  const [count, position, t1, t2] = [cells.count, cells.position, cells.t1, cells.t2].map(among(0));
  const [times, lower, upper] = [censored.count, censored.lower, censored.upper].map(among(firstCensored));
  const some = { cells: { count, position, t1, t2 }, censored: { count: times, lower, upper }, piles };
  const { criteria } = evaluatePointwise(mixtures, some, resolution, draws);
  return rows.map((row, i) => criteria[row < firstPile ? i : count.length + times.length + row - firstPile]);
}

function join(...parts: ArrayLike<number>[]): Float64Array {
  const joined = new Float64Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
