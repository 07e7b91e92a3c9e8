import { normal } from "@dsba/sba-core";
import type { Kernel } from "./kernel";

const HALF_LOG_TWO_PI = 0.5 * Math.log(2 * Math.PI);

/** The normal law with mean θ and variance φ, on the real line. t₁ = y and t₂ = y². */
export const normalKernel: Kernel = {
  name: "normal",
  support: "real",
  precisionPower: -1,
  dispersionUnit: 2,
  statistics: (y) => [y, y * y],

  coefficients(components) {
    const { mean, precision, logPrecision, a, b, c } = components;
    const { gradientA, gradientB, gradientC, gradientMean, gradientLogPrecision } = components;
    const count = mean.length;
    return {
      // a = ½(log τ − τθ² − log 2π), b = τθ, c = −τ/2
      forward() {
        for (let l = 0; l < count; l++) {
          const theta = mean[l];
          const tau = precision[l];
          a[l] = 0.5 * (logPrecision[l] - tau * theta * theta) - HALF_LOG_TWO_PI;
          b[l] = tau * theta;
          c[l] = -0.5 * tau;
        }
      },
      // ∂/∂θ = τ·Σr(y − θ), ∂/∂log τ = ½(Σr − τ·Σr(y − θ)²)
      backward() {
        for (let l = 0; l < count; l++) {
          const theta = mean[l];
          const tau = precision[l];
          const residual = gradientB[l] - theta * gradientA[l];
          const squares = gradientC[l] - theta * (gradientB[l] + residual);
          gradientMean[l] = tau * residual;
          gradientLogPrecision[l] = 0.5 * (gradientA[l] - tau * squares);
        }
      },
    };
  },

  law: (mean, variance) => normal(mean, Math.sqrt(variance)),
  sample: (random, mean, variance) => mean + Math.sqrt(variance) * random.normal(),
};
