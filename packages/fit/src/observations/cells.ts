import { links, type Kernel } from "@dsba/kernels";
import type { Cells, Units } from "@dsba/location-scale";
import { toStandard } from "../model/units";
import { average } from "./average";
import { isExact, type Group } from "./group";

/** What it takes to turn recorded values into cells. */
export interface Recording {
  readonly kernel: Pick<Kernel, "support" | "statistics">;
  readonly units: Units;
  readonly resolution: number;
  /** The deciles and effective size of the fitted sample, which say how close to a bound values come. */
  readonly deciles: readonly number[];
  readonly effectiveSize: number;
}

/** Doubles are too sparse just below 1 for a narrower interval at a bound. */
const MIN_BOUND_WIDTH = 1e-10;
/**
 * A value whose distance from a bound is between these shares of half a step was plainly recorded more finely, as
 * happens with significant digits. Spreading it over a whole step would erase a density's peak at the bound.
 */
const FLOAT_NOISE = 1e-9;
const UNROUNDED = 0.2;

/**
 * The interval, in standard units, over which a value recorded as `x` is spread: its rounding interval, clipped to
 * the support. An exact value on a bound takes half the average gap between the values in the nearest tenth.
 */
function spreadOf(
  x: number,
  { kernel, units, resolution, deciles, effectiveSize }: Recording,
): [number, number] {
  const { lower, upper } = links[kernel.support];
  let half = resolution / Math.abs(units.scale) / 2;
  const clearance = Math.min(x - lower, upper - x);
  if (clearance > FLOAT_NOISE * half && clearance < UNROUNDED * half) half = clearance / 2;
  else if (clearance <= 0) {
    const nearest = Math.min(1, ...deciles.map((decile) => Math.abs(toStandard(units, decile) - x)));
    half = Math.max(half || nearest / Math.max(2, effectiveSize / 5), MIN_BOUND_WIDTH);
  }
  return [Math.max(lower, x - half), Math.min(upper, x + half)];
}

/** Points within a group's range, as offsets from its mean with their shares, that have its mean and variance. */
function representatives(group: Group): (readonly [offset: number, share: number])[] {
  const { mean, variance, min, max } = group;
  if (isExact(group) || variance === 0 || mean <= min || mean >= max) return [[0, 1]];
  const sd = Math.sqrt(variance);
  const below = Math.min(Math.max(sd, variance / (max - mean)), mean - min);
  const above = Math.min(variance / below, max - mean);
  return [
    [-below, above / (below + above)],
    [above, below / (below + above)],
  ];
}

/** One cell for each of the ascending groups, with the kernel's statistics averaged over it. */
export function toCells(groups: readonly Group[], countPerWeight: number, recording: Recording): Cells {
  const { kernel, units } = recording;
  const bounds = links[kernel.support];
  const statistics = (x: number) => kernel.statistics(x);
  const [count, position, t1, t2] = Array.from({ length: 4 }, () => new Float64Array(groups.length));
  groups.forEach((group, index) => {
    const cell = units.scale > 0 ? index : groups.length - 1 - index;
    const centre = toStandard(units, group.mean);
    count[cell] = group.weight * countPerWeight;
    for (const [offset, share] of representatives(group)) {
      const x = Math.min(Math.max(centre + offset / units.scale, bounds.lower), bounds.upper);
      const [from, to] = spreadOf(x, recording);
      const averages = average(statistics, from, to, bounds);
      position[cell] += (share * (from + to)) / 2;
      t1[cell] += share * averages[0];
      t2[cell] += share * averages[1];
    }
  });
  return { count, position, t1, t2 };
}
