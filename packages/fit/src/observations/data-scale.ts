import { links } from "@dsba/kernels";
import type { DataScale } from "../model/default-priors";
import { toStandard } from "../model/units";
import { average } from "./average";
import { toCells, type Recording } from "./cells";
import { exactGroup, type Group, type Interval } from "./group";
import { moments } from "./moments";

/**
 * The moments from which default priors are set. They come from averages over rounding and censoring intervals,
 * so they are finite when values lie on a bound. An unbounded interval stands at its finite end.
 */
export function dataScale(
  groups: readonly Group[],
  intervals: readonly Interval[],
  piles: readonly Group[],
  recording: Recording,
): DataScale {
  const { support } = recording.kernel;
  const link = links[support];
  const statistics = (x: number) => {
    const eta = link.link(x);
    return [eta, eta * eta] as const;
  };
  const plain: Group[] = [];
  const linked: Group[] = [];
  const add = (weight: number, position: number, eta: number, etaSquared: number) => {
    plain.push(exactGroup(position, 1, weight));
    const variance = Math.max(0, etaSquared - eta * eta);
    linked.push({ size: 1, weight, mean: eta, variance, min: eta, max: eta });
  };
  const cells = toCells(groups, 1, { ...recording, kernel: { support, statistics } });
  cells.count.forEach((weight, i) => add(weight, cells.position[i], cells.t1[i], cells.t2[i]));
  for (const { lower, upper, weight } of intervals) {
    const ends = [lower, upper]
      .map((end) => Math.min(Math.max(toStandard(recording.units, end), link.lower), link.upper))
      .filter(Number.isFinite);
    const [from, to] = [Math.min(...ends), Math.max(...ends)];
    add(weight, (from + to) / 2, ...average(statistics, from, to, link));
  }
  const masses = piles.map(({ mean, weight }) => exactGroup(toStandard(recording.units, mean), 1, weight));
  const { mean: linkMean, sd: linkSd } = moments(linked);
  const whole = masses.length > 0 ? moments([...plain, ...masses]) : undefined;
  return { linkMean, linkSd, mean: moments(plain).mean, whole };
}
