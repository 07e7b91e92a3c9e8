import { beta } from "@dsba/sba-core";
import type { Kernel } from "./kernel";

/** The beta law with shapes α = θφ and β = (1 − θ)φ, on (0, 1). t₁ = log y and t₂ = log(1 − y). */
export const betaKernel: Kernel = {
  name: "beta",
  support: "unit",
  precisionPower: 1,
  dispersionUnit: 0,
  statistics: (y) => [Math.log(y), Math.log1p(-y)],

  coefficients(components, math) {
    const { mean, precision, a, b, c } = components;
    const { gradientA, gradientB, gradientC, gradientMean, gradientLogPrecision } = components;
    const count = mean.length;
    // α, β and φ of each component side by side, so that one vector call serves all three.
    const shapes = math.allocate(3 * count);
    const logGamma = math.allocate(3 * count);
    const digamma = math.allocate(3 * count);
    const updateLogGamma = math.logGamma(shapes, logGamma, digamma);
    return {
      // a = log Γ(φ) − log Γ(α) − log Γ(β), b = α − 1, c = β − 1
      forward() {
        for (let l = 0, at = 0; l < count; l++, at += 3) {
          const phi = precision[l];
          const first = mean[l] * phi;
          const second = (1 - mean[l]) * phi;
          shapes[at] = first;
          shapes[at + 1] = second;
          shapes[at + 2] = phi;
          b[l] = first - 1;
          c[l] = second - 1;
        }
        updateLogGamma();
        for (let l = 0, at = 0; l < count; l++, at += 3) {
          a[l] = logGamma[at + 2] - logGamma[at] - logGamma[at + 1];
        }
      },
      // ∂/∂α = Σr(log y + ψ(φ) − ψ(α)), ∂/∂β = Σr(log(1 − y) + ψ(φ) − ψ(β)), then the chain rule
      backward() {
        for (let l = 0, at = 0; l < count; l++, at += 3) {
          const byFirst = gradientB[l] + gradientA[l] * (digamma[at + 2] - digamma[at]);
          const bySecond = gradientC[l] + gradientA[l] * (digamma[at + 2] - digamma[at + 1]);
          gradientMean[l] = precision[l] * (byFirst - bySecond);
          gradientLogPrecision[l] = shapes[at] * byFirst + shapes[at + 1] * bySecond;
        }
      },
    };
  },

  law: (mean, phi) => beta(mean * phi, (1 - mean) * phi),
  sample: (random, mean, phi) => random.beta(mean * phi, (1 - mean) * phi),
};
