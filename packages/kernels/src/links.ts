import type { StandardSupport } from "./kernel";

/** An increasing map η = link(x) from the support (`lower`, `upper`) onto the real line. */
export interface Link {
  readonly lower: number;
  readonly upper: number;
  link(x: number): number;
  inverse(eta: number): number;
  /** dx/dη, at x. */
  slope(x: number): number;
}

/** The identity, log and logit links. */
export const links: Readonly<Record<StandardSupport, Link>> = {
  real: { lower: -Infinity, upper: Infinity, link: (x) => x, inverse: (eta) => eta, slope: () => 1 },
  positive: { lower: 0, upper: Infinity, link: Math.log, inverse: Math.exp, slope: (x) => x },
  unit: {
    lower: 0,
    upper: 1,
    link: (x) => Math.log(x / (1 - x)),
    inverse: (eta) => 1 / (1 + Math.exp(-eta)),
    slope: (x) => x * (1 - x),
  },
};
