import type { Kernel } from "@dsba/kernels";
import type { Law } from "@dsba/sba-core";

export type Variant = "location" | "parsimonious" | "general";

/**
 * y = origin + scale·x, from the kernel's standard support (x) to the data's (y). On a half-line the origin
 * is its end, and the scale is negative if it opens to the left; on an interval they are its lower end and
 * its length.
 */
export interface Units {
  readonly origin: number;
  readonly scale: number;
}

/** A law on θ, or on its link: y itself, log |y − origin|, or logit((y − origin) / scale). */
export type LocationLaw = Law | { readonly link: Law };

/** A law on φ, or τ ~ Gamma(precisionShape, rate β) with β drawn from `rate`. */
export type DispersionLaw = Law | { readonly precisionShape: number; readonly rate: Law };

/** A mixture's prior. Its numbers and laws are in the data's own units. */
export interface MixtureModel {
  readonly kernel: Kernel;
  readonly units: Units;
  readonly variant: Variant;
  readonly depth: number;
  /** The mean of the whole distribution, point masses included. */
  readonly mean: number | LocationLaw;
  readonly base: LocationLaw;
  readonly dispersion: DispersionLaw;
  /** m and α of the general variant. */
  readonly dispersionAtoms: number;
  readonly concentration: number;
}

/** Groups of observations in standard units, in ascending order of `position`. Counts need not be whole. */
export interface Cells {
  readonly count: Float64Array;
  /** The averages of x, t₁(x) and t₂(x) over each cell. */
  readonly position: Float64Array;
  readonly t1: Float64Array;
  readonly t2: Float64Array;
}

/** Observations known only to lie in (lower, upper], in standard units. An open end is infinite. */
export interface Censored {
  readonly count: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
}

/** Values that are point masses, in standard units. Their probabilities have a flat Dirichlet prior. */
export interface Piles {
  readonly count: Float64Array;
  readonly position: Float64Array;
}

export interface MixtureData {
  readonly cells: Cells;
  readonly censored: Censored;
  readonly piles: Piles;
}

/**
 * Draws of a mixture, in standard units. Each array holds one row a draw. A draw is
 * Σ_j pileWeight_j δ(pile_j) + (1 − Σ pileWeight) Σ_l weight_l k(· | atom_l, dispersion_l).
 */
export interface MixtureDraws {
  readonly length: number;
  /** Entries a row in `atom`, `weight` and `dispersion`. A shallower draw is padded with zero weights. */
  readonly components: number;
  /** θ, ascending. In the general variant each atom stands once for each dispersion atom, in a run. */
  readonly atom: Float64Array;
  /** Each row sums to 1. */
  readonly weight: Float64Array;
  /** φ. */
  readonly dispersion: Float64Array;
  readonly pileWeight: Float64Array;
  /** One entry a draw: the mean of the whole distribution, and the array's depth. */
  readonly mean: Float64Array;
  readonly depth: Uint8Array;
}
