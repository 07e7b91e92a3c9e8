import { gamma } from "@dsba/sba-core";
import type { Kernel } from "./kernel";

/** The gamma law with shape φ and rate φ/θ, on (0, ∞). t₁ = y and t₂ = log y. */
export const gammaKernel: Kernel = {
  name: "gamma",
  support: "positive",
  precisionPower: 1,
  dispersionUnit: 0,
  statistics: (y) => [y, Math.log(y)],

  coefficients(components, math) {
    const { mean, precision, logPrecision, a, b, c } = components;
    const { gradientA, gradientB, gradientC, gradientMean, gradientLogPrecision } = components;
    const count = mean.length;
    const logMean = math.allocate(count);
    const logGamma = math.allocate(count);
    const digamma = math.allocate(count);
    const updateLogMean = math.log(mean, logMean);
    const updateLogGamma = math.logGamma(precision, logGamma, digamma);
    return {
      // a = φ·log(φ/θ) − log Γ(φ), b = −φ/θ, c = φ − 1
      forward() {
        updateLogMean();
        updateLogGamma();
        for (let l = 0; l < count; l++) {
          const shape = precision[l];
          a[l] = shape * (logPrecision[l] - logMean[l]) - logGamma[l];
          b[l] = -shape / mean[l];
          c[l] = shape - 1;
        }
      },
      // ∂/∂θ = (φ/θ)·Σr(y/θ − 1), ∂/∂log φ = φ·Σr(log(φ/θ) − ψ(φ) + log y − (y/θ − 1))
      backward() {
        for (let l = 0; l < count; l++) {
          const shape = precision[l];
          const inverseMean = 1 / mean[l];
          const residual = gradientB[l] * inverseMean - gradientA[l];
          const logRate = logPrecision[l] - logMean[l];
          gradientMean[l] = shape * inverseMean * residual;
          gradientLogPrecision[l] = shape * (gradientA[l] * (logRate - digamma[l]) + gradientC[l] - residual);
        }
      },
    };
  },

  law: (mean, shape) => gamma(shape, shape / mean),
  sample: (random, mean, shape) => (random.gamma(shape) * mean) / shape,
};
