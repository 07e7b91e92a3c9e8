import type { Components, Kernel, VectorMath } from "@dsba/kernels";
import { allocateComponents } from "./components";

/**
 * Each component's E t₁ and E t₂, written by `update`. A score has mean zero, so ∇a + ∇b·E t₁ + ∇c·E t₂ = 0 in
 * (θ, log τ): two equations, whose coefficients the kernel's `backward` gives for unit gradients.
 */
export function expectedStatistics(kernel: Kernel, source: Components, math: VectorMath) {
  const count = source.mean.length;
  const { mean, precision, logPrecision } = source;
  const components = { ...allocateComponents(math, count), mean, precision, logPrecision };
  const { gradientA, gradientB, gradientC, gradientMean, gradientLogPrecision } = components;
  const coefficients = kernel.coefficients(components, math);
  const [first, second, aMean, aPrecision, bMean, bPrecision] = Array.from({ length: 6 }, () =>
    math.allocate(count),
  );
  const differentiate = (a: number, b: number, c: number) => {
    for (let l = 0; l < count; l++) {
      gradientA[l] = a;
      gradientB[l] = b;
      gradientC[l] = c;
    }
    coefficients.backward();
  };
  const keep = (byMean: Float64Array, byPrecision: Float64Array) => {
    for (let l = 0; l < count; l++) {
      byMean[l] = gradientMean[l];
      byPrecision[l] = gradientLogPrecision[l];
    }
  };
  const update = () => {
    coefficients.forward();
    differentiate(1, 0, 0);
    keep(aMean, aPrecision);
    differentiate(0, 1, 0);
    keep(bMean, bPrecision);
    differentiate(0, 0, 1);
    for (let l = 0; l < count; l++) {
      const determinant = bMean[l] * gradientLogPrecision[l] - gradientMean[l] * bPrecision[l];
      first[l] = (gradientMean[l] * aPrecision[l] - aMean[l] * gradientLogPrecision[l]) / determinant;
      second[l] = (aMean[l] * bPrecision[l] - bMean[l] * aPrecision[l]) / determinant;
    }
  };
  return { first, second, update };
}
