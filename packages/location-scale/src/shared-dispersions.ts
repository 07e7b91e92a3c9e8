import type { Components } from "@dsba/kernels";

/** One entry an atom, as the array gives and takes them. */
export interface Atoms {
  readonly mean: Float64Array;
  readonly weight: Float64Array;
  readonly gradientMean: Float64Array;
  readonly gradientLogWeight: Float64Array;
}

/** A run of coordinates, with their exponentials and their gradient. */
export interface Coordinates {
  readonly value: Float64Array;
  readonly exponential: Float64Array;
  readonly gradient: Float64Array;
}

/**
 * The components of the location and general variants: each atom l with each of m shared dispersions k, at weight
 * w_l·v_lk. The Dirichlet(α) shares are v_lk = g_lk / Σ_k g_lk for Gamma(α) variates g, whose logarithms are the
 * coordinates. With m = 1 there are none.
 */
export class SharedDispersions {
  constructor(
    private readonly atoms: Atoms,
    private readonly precisions: Coordinates,
    private readonly shares: Coordinates,
    private readonly concentration: number,
    private readonly components: Components,
    private readonly weight: Float64Array,
  ) {}

  forward(): void {
    const { atoms, precisions, weight } = this;
    const { mean, precision, logPrecision } = this.components;
    const gammas = this.shares.exponential;
    const m = precisions.value.length;
    for (let atom = 0, first = 0; first < weight.length; atom++, first += m) {
      let total = 0;
      if (m > 1) for (let l = first; l < first + m; l++) total += gammas[l];
      const perGamma = atoms.weight[atom] / total;
      for (let k = 0, l = first; k < m; k++, l++) {
        mean[l] = atoms.mean[atom];
        weight[l] = m > 1 ? perGamma * gammas[l] : atoms.weight[atom];
        precision[l] = precisions.exponential[k];
        logPrecision[l] = precisions.value[k];
      }
    }
  }

  /** Σ α·log g − g. */
  logPrior(): number {
    const { value, exponential } = this.shares;
    let sum = 0;
    for (let l = 0; l < value.length; l++) sum += this.concentration * value[l] - exponential[l];
    return sum;
  }

  /** Sums the components' derivatives by atom and by dispersion. ∂/∂log g_lk = α − g_lk + r_lk − v_lk·Σ_k r_lk. */
  backward(power: number): void {
    const { atoms, precisions, shares, weight, concentration } = this;
    const { gradientA, gradientMean, gradientLogPrecision } = this.components;
    const m = precisions.value.length;
    for (let atom = 0, first = 0; first < weight.length; atom++, first += m) {
      let towardsMean = 0;
      let responsibility = 0;
      for (let k = 0, l = first; k < m; k++, l++) {
        towardsMean += gradientMean[l];
        responsibility += gradientA[l];
        precisions.gradient[k] += power * gradientLogPrecision[l];
      }
      atoms.gradientMean[atom] = towardsMean;
      atoms.gradientLogWeight[atom] = responsibility;
      if (m === 1) continue;
      const perWeight = atoms.weight[atom] > 0 ? responsibility / atoms.weight[atom] : 0;
      for (let l = first; l < first + m; l++) {
        shares.gradient[l] =
          concentration - shares.exponential[l] + power * (gradientA[l] - weight[l] * perWeight);
      }
    }
  }
}
