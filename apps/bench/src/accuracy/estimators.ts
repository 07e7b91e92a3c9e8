import type { Posterior } from "@dsba/fit";
import type { Context } from "../harness/check";
import { cachedR } from "../harness/r";
import type { Curve } from "./scoring";

export function curveOf(posterior: Posterior, grid: readonly number[]): Curve {
  const points = posterior.density(grid, { maxDraws: 2000 });
  return {
    estimate: points.map(({ estimate }) => estimate),
    lower: points.map(({ lower }) => lower),
    upper: points.map(({ upper }) => upper),
  };
}

/** bayesm's and the kernel estimate's curves, for each sample. */
export function peerCurves(samples: readonly Float64Array[], grid: readonly number[], context: Context) {
  return cachedR<{ bayesm: Curve; kde: Curve }[]>("accuracy", { samples, grid }, context);
}
