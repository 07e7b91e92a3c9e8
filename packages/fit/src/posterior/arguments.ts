import { InputError } from "@dsba/sba-core";

/** One number or several. */
export type Points = number | Iterable<number>;

export function toPoints(at: Points): Float64Array {
  const points: unknown[] = typeof at === "object" && at !== null ? Array.from(at) : [at];
  const bad = points.findIndex((point) => typeof point !== "number" || Number.isNaN(point));
  if (bad >= 0) throw new InputError(`point ${bad + 1} is ${String(points[bad])}; give numbers`);
  return Float64Array.from(points as number[]);
}

export function checkProbability(p: number): number {
  if (p >= 0 && p <= 1) return p;
  throw new InputError(`the probability is ${p}; give one from 0 to 1, such as 0.9`);
}

export function checkCount(count: number, least: number, most: number, what: string): number {
  if (Number.isInteger(count) && count >= least && count <= most) return count;
  throw new InputError(`${what} is ${count}; give a whole number from ${least} to ${most}`);
}

export function checkSeed(seed: number): number {
  return checkCount(seed, 0, Number.MAX_SAFE_INTEGER, "the seed");
}
