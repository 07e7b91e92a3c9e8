import type { Random } from "@dsba/random";
import type { Kernel } from "./kernel";

/** One variate from k(· | mean, dispersion), by the kernel's own sampler or else by inverting its cdf. */
export function sampleKernel(kernel: Kernel, random: Random, mean: number, dispersion: number): number {
  return kernel.sample?.(random, mean, dispersion) ?? kernel.law(mean, dispersion).quantile(random.uniform());
}
