import { significantText } from "../wording";

/** The largest requests that a fit accepts. */
export const limits = {
  depth: 10,
  /** The deepest array that the sampler moves to unasked. */
  automaticDepth: 6,
  dispersionAtoms: 16,
  /** Atoms times dispersion atoms. */
  components: 4096,
  piles: 100,
  censoredIntervals: 200_000,
  /** Distinct values, with merging off. */
  unmergedValues: 1_000_000,
  /** The size of a value or a weight, so that sums of their squares stay finite. */
  magnitude: 1e100,
  chains: 64,
  threads: 256,
  /** Draws, or warm-up iterations, a chain. */
  iterations: 1_000_000,
  /** The most draws a chain that a run of no set length keeps; a longer one is thinned. */
  automaticDraws: 2500,
  /** The memory that a fit's draws may need. */
  drawBytes: 4e9,
} as const;

/** The memory that 4,000 draws of a mixture take, at three doubles a component, in words. */
export function memoryOfDraws(components: number): string {
  return memoryInWords(4000 * 3 * 8 * components);
}

export function memoryInWords(bytes: number): string {
  const megabytes = bytes / 1e6;
  if (megabytes >= 1e9) return "over 1,000 TB";
  const [size, unit] =
    megabytes < 1e3 ? [megabytes, "MB"] : megabytes < 1e6 ? [megabytes / 1e3, "GB"] : [megabytes / 1e6, "TB"];
  return `about ${significantText(size, 2)} ${unit}`;
}
