import type { ScaleLinear } from "d3-scale";

const LONGEST_LABEL = 7;

/** About `count` round values of a scale, placed and labelled, in scientific notation where that is shorter. */
export function ticksOf(scale: ScaleLinear<number, number>, count: number): { at: number; label: string }[] {
  const values = scale.ticks(count);
  const plain = values.map(scale.tickFormat(count));
  const scientific = values.map((value) => (value === 0 ? "0" : value.toExponential()));
  const longest = (labels: string[]) => Math.max(...labels.map(({ length }) => length));
  const labels = longest(plain) > Math.max(LONGEST_LABEL, longest(scientific)) ? scientific : plain;
  return values.map((value, i) => ({ at: scale(value), label: labels[i] }));
}
