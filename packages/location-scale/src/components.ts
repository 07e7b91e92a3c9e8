import type { Components, VectorMath } from "@dsba/kernels";

/** A generous bound on the workspace bytes that one component takes, with its nodes and its kernel's scratch. */
export const BYTES_PER_COMPONENT = 1024;

export function allocateComponents(math: VectorMath, count: number): Components {
  const array = () => math.allocate(count);
  return {
    mean: array(),
    precision: array(),
    logPrecision: array(),
    a: array(),
    b: array(),
    c: array(),
    gradientA: array(),
    gradientB: array(),
    gradientC: array(),
    gradientMean: array(),
    gradientLogPrecision: array(),
  };
}
