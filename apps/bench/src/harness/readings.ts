import type { Table, Target } from "./check";
import { figure } from "./markdown";

/** A figure, with the bound that it is held to, if any. */
export interface Reading {
  readonly what: string;
  readonly value: number;
  readonly unit?: string;
  readonly atMost?: number;
  readonly atLeast?: number;
}

const shown = (value: number, unit = "") => `${figure(value)}${unit}`;

function boundOf({ atMost, atLeast, unit }: Reading): string {
  if (atMost !== undefined) return `at most ${shown(atMost, unit)}`;
  return atLeast === undefined ? "" : `at least ${shown(atLeast, unit)}`;
}

/** One row for each reading, and one target for all their bounds, which names those that are missed. */
export function judge(readings: readonly Reading[], caption: string): { table: Table; targets: Target[] } {
  const bounded = readings.filter(boundOf);
  const missed = bounded.filter(
    ({ value, atMost = Infinity, atLeast = -Infinity }) => !(value <= atMost && value >= atLeast),
  );
  const met = { claim: `${bounded.length - missed.length} of the ${bounded.length} targets`, met: true };
  return {
    table: {
      caption,
      columns: ["What", "Measured", "Target"],
      rows: readings.map((reading) => [reading.what, shown(reading.value, reading.unit), boundOf(reading)]),
    },
    targets: [
      ...(missed.length < bounded.length ? [met] : []),
      ...missed.map((reading) => ({ claim: `${reading.what}, ${boundOf(reading)}`, met: false })),
    ],
  };
}
