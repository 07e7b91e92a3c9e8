import { links, type StandardSupport } from "@dsba/kernels";
import { InputError } from "@dsba/sba-core";

/** A line, a closed half-line or a closed interval. An open end is infinite. */
export interface Support {
  readonly lower: number;
  readonly upper: number;
}

const NAMES = ["real", "positive", "unit"] as const;

function parseEnd(text: string, open: number): number {
  if (/^\+?inf(inity)?$/i.test(text)) return open;
  if (/^-inf(inity)?$/i.test(text)) return -Infinity;
  return text === "" ? NaN : Number(text);
}

/** Reads `real`, `positive`, `unit`, or `A:B` with `inf` for an open end. */
export function parseSupport(text: string): Support {
  const name = NAMES.find((candidate) => candidate === text.trim());
  if (name) return { lower: links[name].lower, upper: links[name].upper };
  const ends = text.split(":").map((end) => end.trim());
  const [lower, upper] = ends.length === 2 ? [parseEnd(ends[0], -Infinity), parseEnd(ends[1], Infinity)] : [];
  if (lower === undefined || upper === undefined || !(lower < upper)) {
    throw new InputError(
      `the support is ${JSON.stringify(text)}; use real, positive, unit, or A:B with A below B and inf for an open end`,
    );
  }
  return { lower, upper };
}

export function formatRange({ lower, upper }: Support): string {
  return `${lower}:${upper}`.replaceAll("Infinity", "inf");
}

/** The support's name if it has one, else `A:B`. */
export function formatSupport(support: Support): string {
  return NAMES.find((name) => formatRange(links[name]) === formatRange(support)) ?? formatRange(support);
}

/** The standard support of which this one is an affine image. */
export function standardSupport({ lower, upper }: Support): StandardSupport {
  return NAMES[Number(Number.isFinite(lower)) + Number(Number.isFinite(upper))];
}

/** The link of a value in the data's units: itself, log |y − end|, or the logit of its place in the interval. */
export function linkOf({ lower, upper }: Support, value: number): number {
  if (lower === -Infinity && upper === Infinity) return value;
  if (upper === Infinity) return Math.log(value - lower);
  if (lower === -Infinity) return Math.log(upper - value);
  return Math.log((value - lower) / (upper - value));
}

/** Says that `what`, which lies at `value`, is outside the support, and names a support that would hold it. */
export function outsideSupport(what: string, value: number, support: Support): string {
  const above = value >= support.upper;
  const wider = formatSupport(above ? { lower: support.lower, upper: Infinity } : links.real);
  const condition = above ? `exceed ${support.upper}` : `be below ${support.lower}`;
  return `${what} is outside the support ${formatRange(support)}; pass --support ${wider} if values may ${condition}`;
}
