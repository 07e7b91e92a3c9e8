import type { Variant } from "@dsba/location-scale";

/** A law as a file holds it: text such as `normal(0, 1)`, or the name of a contributed law. */
export type StoredLaw = string | { readonly extension: string };

/** A law on θ, or on its link. */
export type StoredLocationLaw = StoredLaw | { readonly link: StoredLaw };

/** A law on φ, or τ ~ Gamma(`precisionShape`, rate β) with β drawn from `rate`. */
export type StoredDispersionLaw = StoredLaw | { readonly precisionShape: number; readonly rate: StoredLaw };

/** A depth with a prior of its own. `weights` run from `min` to `max`, and need not sum to 1. */
export interface RandomDepth {
  readonly min: number;
  readonly max: number;
  readonly weights: readonly number[];
}

/** A model with every default resolved, in the data's own units. It is valid as a model file. */
export interface ResolvedModel {
  /** The name of a built-in or contributed kernel. */
  readonly kernel: string;
  /** `real`, `positive`, `unit` or `A:B`. */
  readonly support: string;
  readonly variant: Variant;
  /** Present in the general variant only. */
  readonly dispersionAtoms?: number;
  readonly concentration?: number;
  readonly depth: number | RandomDepth;
  /** The mean of the whole distribution, point masses included. A number is a fixed mean. */
  readonly mean: number | StoredLocationLaw;
  readonly base: StoredLocationLaw;
  readonly dispersion: StoredDispersionLaw;
  /** The rounding step, or 0 for exact values. */
  readonly resolution: number;
  /** Whether a rounded value is spread evenly over its rounding interval, or censored to it. */
  readonly rounding: "spread" | "censored";
  /** The values that are point masses, ascending, as in `Problem.data.piles`. */
  readonly piles: readonly number[];
  /** Whether neighbouring values may share a cell. */
  readonly merge: boolean;
}
