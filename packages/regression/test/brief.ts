import { type RegressOptions, type Rows, regress } from "@dsba/regression";

/** A run too short to converge, for tests of what surrounds the sampler. */
export const briefly = (table: Rows, options: RegressOptions) =>
  regress(table, { seed: 1, chains: 1, warmup: 20, draws: 8, depth: 1, ...options });
