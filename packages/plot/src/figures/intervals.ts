import { thin, type Estimate } from "@dsba/fit";
import * as Plot from "@observablehq/plot";
import { extent, type Key, type Panel } from "../drawing/chart";
import type { Theme } from "../drawing/theme";
import type { View } from "../options";
import { percentText } from "../wording";

interface NamedEstimate extends Estimate {
  readonly name: string;
  /** A raw value to draw beside the estimate. */
  readonly observed?: number;
}

const MOST_NAMED = 40;
const MOST_SHOWN = 300;
const ROW_HEIGHT = 22;

export function intervalKey({ theme, level }: View): Key {
  return { label: `Estimate and ${percentText(level)} interval`, shape: "line", colour: theme.series[0] };
}

/**
 * One row for each estimate and its interval, with a line at `reference`. Too many to name are ordered by size
 * instead, and thinned evenly in that order.
 */
export function intervalPanel(
  estimates: readonly NamedEstimate[],
  { theme, label, reference }: { theme: Theme; label?: string; reference?: number },
): Panel {
  const named = estimates.length <= MOST_NAMED;
  const ordered = named ? estimates : estimates.toSorted((a, b) => b.estimate - a.estimate);
  const rows = Array.from(thin(ordered.length, MOST_SHOWN), (index, row) => ({ ...ordered[index], row }));
  const references = reference === undefined ? [] : [reference];
  const [colour] = theme.series;
  return {
    x: {
      domain: extent(
        [...rows.flatMap(({ lower, upper, observed = lower }) => [lower, upper, observed]), ...references],
        0.05,
      ),
      label,
    },
    y: {
      domain: named ? [rows.length - 0.4, -0.6] : [1.02 * rows.length, -0.02 * rows.length],
      ticks: new Map(named ? rows.map(({ row, name }) => [row, name]) : []),
      label: named
        ? undefined
        : `${rows.length < ordered.length ? `${rows.length} of` : "all"} ${ordered.length}, ordered by estimate`,
    },
    marks: [
      Plot.ruleX(references, { stroke: theme.muted, strokeDasharray: "4 3" }),
      Plot.ruleY(rows, {
        y: "row",
        x1: "lower",
        x2: "upper",
        stroke: colour,
        strokeWidth: named ? 2 : 1,
        strokeOpacity: named ? 1 : 0.4,
      }),
      Plot.dot(rows, { x: "observed", y: "row", fill: theme.accent, r: named ? 3 : 1.4 }),
      Plot.dot(rows, { x: "estimate", y: "row", fill: colour, r: named ? 4 : 1.6 }),
    ],
    height: named ? ROW_HEIGHT * rows.length + 14 : 380,
  };
}
