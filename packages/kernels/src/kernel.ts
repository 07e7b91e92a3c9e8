import type { Random } from "@dsba/random";
import type { Law } from "@dsba/sba-core";

/** The three standard supports. Every other half-line or interval is an affine image of one. */
export type StandardSupport = "real" | "positive" | "unit";

/**
 * Elementwise functions on whole arrays. Each is bound to its arrays once and returns the function that
 * runs it. The arrays must come from `allocate`, or be those of a {@link Components}.
 */
export interface VectorMath {
  allocate(length: number): Float64Array;
  exp(x: Float64Array, result: Float64Array): () => void;
  log(x: Float64Array, result: Float64Array): () => void;
  /** log Γ(x) and its derivative ψ(x), for x > 0. */
  logGamma(x: Float64Array, result: Float64Array, digamma: Float64Array): () => void;
}

/** A mixture's components, as parallel arrays of one length that are reused between evaluations. */
export interface Components {
  /** θ. */
  readonly mean: Float64Array;
  /** τ = φ^`precisionPower`, and its logarithm. */
  readonly precision: Float64Array;
  readonly logPrecision: Float64Array;
  /** log k = a + b·t₁ + c·t₂. */
  readonly a: Float64Array;
  readonly b: Float64Array;
  readonly c: Float64Array;
  /** The log-likelihood's derivatives in a, b and c: Σr, Σr·t₁ and Σr·t₂ over the responsibilities r. */
  readonly gradientA: Float64Array;
  readonly gradientB: Float64Array;
  readonly gradientC: Float64Array;
  /** The same derivatives in θ and log τ. */
  readonly gradientMean: Float64Array;
  readonly gradientLogPrecision: Float64Array;
}

/** A kernel's two loops over components. Neither may allocate. */
export interface Coefficients {
  /** Writes `a`, `b` and `c` from `mean`, `precision` and `logPrecision`. */
  forward(): void;
  /** After `forward`, writes `gradientMean` and `gradientLogPrecision`. The caller may have changed `a`. */
  backward(): void;
}

/** A density k(y | θ, φ) with mean θ whose logarithm is a(θ, φ) + b(θ, φ)·t₁(y) + c(θ, φ)·t₂(y). */
export interface Kernel {
  readonly name: string;
  readonly support: StandardSupport;
  /** 1 if a larger φ is a narrower kernel, −1 if it is a wider one. */
  readonly precisionPower: 1 | -1;
  /** The power of the data's unit that φ carries: 2 for a variance, 0 for a shape. */
  readonly dispersionUnit: number;
  /** t₁(y) and t₂(y). */
  statistics(y: number): readonly [number, number];
  coefficients(components: Components, math: VectorMath): Coefficients;
  /** The kernel as a law, for its cdf, quantiles and moments. */
  law(mean: number, dispersion: number): Law;
  /** One variate. Without it, the law's quantile function is used. */
  sample?(random: Random, mean: number, dispersion: number): number;
}
