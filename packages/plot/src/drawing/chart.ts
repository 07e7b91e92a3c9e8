import type { Markish } from "@observablehq/plot";

export interface Axis {
  readonly domain: readonly [number, number];
  readonly label?: string;
  readonly log?: boolean;
  /** Where the ticks go, and what they say, if not at round numbers. */
  readonly ticks?: ReadonlyMap<number, string>;
}

/** One pair of axes. */
export interface Panel {
  readonly title?: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly marks: readonly Markish[];
  /** Of the plotting area, in pixels. By default it follows the width. */
  readonly height?: number;
}

/** One entry of a legend. */
export interface Key {
  readonly label: string;
  readonly shape: "line" | "dashes" | "band" | "bar" | "dot";
  readonly colour: string;
}

/** A figure, before it is laid out. */
export interface Chart {
  readonly title: string;
  /** Printed under the title, where it cannot be missed. */
  readonly warning?: string;
  readonly legend: readonly Key[];
  readonly panels: readonly Panel[];
  /** Printed under the panels: what a reader must know about this picture of these data. */
  readonly notes?: readonly string[];
}

/** From the least of the finite values to the greatest, widened on each side by a share of that length. */
export function extent(values: Iterable<number>, padding = 0): [number, number] {
  let [lower, upper] = [Infinity, -Infinity];
  for (const value of values) {
    if (Number.isFinite(value)) [lower, upper] = [Math.min(lower, value), Math.max(upper, value)];
  }
  if (lower > upper) return [0, 1];
  const margin = lower < upper ? padding * (upper - lower) : Math.abs(lower) / 100 || 1;
  return [lower - margin, upper + margin];
}

/** The value below which the share p of ascending values lie. */
export function quantileOf(sorted: ArrayLike<number>, p: number): number {
  return sorted[Math.round(p * (sorted.length - 1))];
}
