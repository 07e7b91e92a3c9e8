/** The largest requests that a fit accepts. */
export const limits = {
  depth: 10,
  dispersionAtoms: 16,
  /** Atoms times dispersion atoms. */
  components: 4096,
  piles: 100,
  censoredIntervals: 200_000,
  /** Distinct values, with merging off. */
  unmergedValues: 1_000_000,
  /** The size of a value or a weight, so that sums of their squares stay finite. */
  magnitude: 1e100,
} as const;

/** The memory that 4,000 draws of a mixture take, at three doubles a component, in words. */
export function memoryOfDraws(components: number): string {
  const megabytes = (4000 * 3 * 8 * components) / 1e6;
  if (megabytes >= 1e9) return "over 1,000 TB";
  const [size, unit] =
    megabytes < 1e3 ? [megabytes, "MB"] : megabytes < 1e6 ? [megabytes / 1e3, "GB"] : [megabytes / 1e6, "TB"];
  return `about ${Number(size.toPrecision(2))} ${unit}`;
}
