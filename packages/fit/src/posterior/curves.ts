import { links } from "@dsba/kernels";
import { drawLogDensity, pointStatistics } from "@dsba/location-scale";
import { Workspace } from "@dsba/wasm-accel";
import { toStandard } from "../model/units";
import { densityOffSupport, Draw } from "./draw";
import { continuousShare, pileMass, type Mixtures } from "./mixtures";

/** One draw's values at fixed points. Each call overwrites the last one's result. */
export type Row = (draw: number) => Float64Array;

/** The density at each of `points`, in the data's units, through the vector loop. */
export function densityRow(mixtures: Mixtures, points: Float64Array): Row {
  const { kernel, units, draws } = mixtures;
  const standard = points.map((y) => toStandard(units, y));
  const settled: { point: number; value: number }[] = [];
  standard.forEach((x, point) => {
    // Statistics overflow so far out, where the density of any draw has underflowed.
    const value = densityOffSupport(mixtures, x) ?? (Math.abs(x) > 1e140 ? 0 : undefined);
    if (value === undefined) return;
    settled.push({ point, value });
    standard[point] = links[kernel.support].inverse(0);
  });
  const logDensity = drawLogDensity(kernel, draws, pointStatistics(kernel, standard));
  const workspace = new Workspace(8 * points.length + 16);
  const row = workspace.allocate(points.length);
  const exponentiate = workspace.exp(row, row);
  return (draw) => {
    const shift = Math.log(continuousShare(mixtures, draw) / Math.abs(units.scale));
    const logs = logDensity(draw);
    for (let i = 0; i < logs.length; i++) row[i] = logs[i] + shift;
    exponentiate();
    for (const { point, value } of settled) row[point] = value;
    return row;
  };
}

/** Below this many points, integrating the density saves nothing. */
const FEWEST_TO_INTEGRATE = 6;
/** The largest error, relative to a run's larger tail probability, at which its integral is accepted. */
const TOLERANCE = 1e-8;
/** Over a panel whose density changes by a larger factor, the rule loses its relative accuracy. */
const STEEPEST = 8;

/**
 * The cdf, or the survival function if `above`, at ascending `points`.
 *
 * A kernel's cdf costs far more than the vector loop's density. So the density is integrated between neighbouring
 * points, and only the ends of a run are exact. A run whose integral misses their difference, as one with a narrow
 * component or a singular bound does, is halved.
 */
export function tailRow(mixtures: Mixtures, points: Float64Array, above: boolean): Row {
  // From the end where the tail is small, so that sums keep its relative accuracy.
  const path = above ? points.toReversed() : points;
  const last = path.length - 1;
  const increments = path.length >= FEWEST_TO_INTEGRATE ? panelMasses(mixtures, path) : undefined;
  const row = new Float64Array(path.length);
  return (index) => {
    const draw = new Draw(mixtures, index);
    const exact = (i: number) => (row[i] = above ? draw.survival(path[i]) : draw.cdf(path[i]));
    const masses = increments?.(index);
    const fillBetween = (from: number, to: number) => {
      if (to - from < 2) return;
      if (masses) {
        for (let i = from + 1; i < to; i++) row[i] = Math.min(row[to], row[i - 1] + masses[i - 1]);
        let total = row[from];
        for (let i = from; i < to; i++) total += masses[i];
        if (Math.abs(total - row[to]) <= TOLERANCE * row[to]) return;
      }
      const middle = (from + to) >> 1;
      exact(middle);
      fillBetween(from, middle);
      fillBetween(middle, to);
    };
    exact(0);
    if (last > 0) exact(last);
    fillBetween(0, last);
    return above ? row.reverse() : row;
  };
}

/** The four-point Gauss–Legendre rule on (0, 1). */
const GAUSS_LEGENDRE = [
  { node: 0.06943184420297371, weight: 0.17392742256872692 },
  { node: 0.33000947820757187, weight: 0.3260725774312731 },
  { node: 0.6699905217924281, weight: 0.3260725774312731 },
  { node: 0.9305681557970263, weight: 0.17392742256872692 },
];

/** The probability between each point and the next, by quadrature; NaN where that is not to be trusted. */
function panelMasses(mixtures: Mixtures, path: Float64Array): Row {
  const order = GAUSS_LEGENDRE.length;
  const masses = new Float64Array(path.length - 1);
  const lower = masses.map((_, i) => Math.min(path[i], path[i + 1]));
  const upper = masses.map((_, i) => Math.max(path[i], path[i + 1]));
  const nodes = new Float64Array(order * masses.length).map((_, at) => {
    const i = Math.floor(at / order);
    return lower[i] + GAUSS_LEGENDRE[at % order].node * (upper[i] - lower[i]);
  });
  const densityOf = densityRow(mixtures, nodes);
  const weights = Float64Array.from(GAUSS_LEGENDRE, ({ weight }) => weight);
  return (draw) => {
    const density = densityOf(draw);
    for (let i = 0, at = 0; i < masses.length; i++, at += order) {
      let average = 0;
      for (let k = 0; k < order; k++) average += weights[k] * density[at + k];
      const first = density[at];
      const final = density[at + order - 1];
      const steep = first > STEEPEST * final || final > STEEPEST * first;
      masses[i] = steep
        ? NaN
        : average * (upper[i] - lower[i]) + pileMass(mixtures, draw, lower[i], upper[i]);
    }
    return masses;
  };
}

/** Below this survival probability, the hazard is taken through logarithms. */
const TINY = 1e-250;

/** density / survival at ascending `points`. */
export function hazardRow(mixtures: Mixtures, points: Float64Array): Row {
  const densityOf = densityRow(mixtures, points);
  const survivalOf = tailRow(mixtures, points, true);
  return (index) => {
    const draw = new Draw(mixtures, index);
    const density = densityOf(index);
    const row = survivalOf(index);
    for (let i = 0; i < row.length; i++)
      row[i] = row[i] > TINY ? density[i] / row[i] : draw.hazard(points[i]);
    return row;
  };
}

/** The quantiles at `probabilities`. Each search starts from the last draw's answer. */
export function quantileRow(mixtures: Mixtures, probabilities: Float64Array): Row {
  let row: Float64Array | undefined;
  return (index) => {
    const draw = new Draw(mixtures, index);
    return (row = probabilities.map((p, i) => draw.quantile(p, row?.[i])));
  };
}
