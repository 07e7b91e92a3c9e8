import { betaKernel, gammaKernel, normalKernel, type Kernel } from "@dsba/kernels";
import { tanhSinh } from "@dsba/sba-core";
import { toStandard } from "../model/units";
import { continuousShare, type Mixtures } from "./mixtures";

/** A kernel's second and third central moments, from its mean θ and dispersion φ. */
interface KernelMoments {
  variance(theta: number, phi: number): number;
  third(theta: number, phi: number): number;
}

const CLOSED_FORMS = new Map<Kernel, KernelMoments>([
  [normalKernel, { variance: (_, phi) => phi, third: () => 0 }],
  [
    gammaKernel,
    { variance: (theta, phi) => theta ** 2 / phi, third: (theta, phi) => 2 * theta * (theta / phi) ** 2 },
  ],
  [
    betaKernel,
    {
      variance: (theta, phi) => (theta * (1 - theta)) / (phi + 1),
      third: (theta, phi) => (2 * theta * (1 - theta) * (1 - 2 * theta)) / ((phi + 1) * (phi + 2)),
    },
  ],
]);

/** How many draws' skewness to compute by default. A contributed kernel takes a quadrature for each component. */
export function affordableSkewnesses(kernel: Kernel): number {
  return CLOSED_FORMS.has(kernel) ? Infinity : 100;
}

/** The third moment is ∫ (Q(u) − θ)³ du, with Q the quantile function. */
function momentsOfLaw(kernel: Kernel): KernelMoments {
  return {
    variance: (theta, phi) => kernel.law(theta, phi).variance,
    third(theta, phi) {
      const law = kernel.law(theta, phi);
      const cube = (u: number, complement: number, values: Float64Array) => {
        values[0] = ((u < 0.5 ? law.quantile(u) : law.upperQuantile(complement)) - theta) ** 3;
      };
      return tanhSinh(cube, 1, 1e-6)[0];
    },
  };
}

/** Σ w·(d² + v), or Σ w·(d³ + 3dv + κ), with d a component's distance from the mean. Standard units. */
function centralMoment(mixtures: Mixtures, index: number, order: 2 | 3): number {
  const { kernel, units, draws, piles } = mixtures;
  const { variance, third } = CLOSED_FORMS.get(kernel) ?? momentsOfLaw(kernel);
  const { atom, weight, dispersion, components } = draws;
  const mean = draws.mean[index];
  let sum = 0;
  for (let at = index * components, end = at + components; at < end; at++) {
    if (weight[at] === 0) continue;
    const d = atom[at] - mean;
    const v = variance(atom[at], dispersion[at]);
    sum += weight[at] * (order === 2 ? d * d + v : d * (d * d + 3 * v) + third(atom[at], dispersion[at]));
  }
  sum *= continuousShare(mixtures, index);
  for (let j = 0; j < piles.length; j++) {
    sum += draws.pileWeight[index * piles.length + j] * (toStandard(units, piles[j]) - mean) ** order;
  }
  return sum;
}

export function sdOf(mixtures: Mixtures, index: number): number {
  return Math.abs(mixtures.units.scale) * Math.sqrt(centralMoment(mixtures, index, 2));
}

export function skewnessOf(mixtures: Mixtures, index: number): number {
  const cubedSd = centralMoment(mixtures, index, 2) ** 1.5;
  return (Math.sign(mixtures.units.scale) * centralMoment(mixtures, index, 3)) / cubedSd;
}
