import type { Workspace } from "./workspace";

/** The coefficients of each component's a + b·t₁ + c·t₂, in a workspace. A weight is part of `a`. */
export interface Exponents {
  readonly a: Float64Array;
  readonly b: Float64Array;
  readonly c: Float64Array;
}

export interface Statistics {
  readonly t1: Float64Array;
  readonly t2: Float64Array;
}

/**
 * Returns the function that evaluates log Σ_l exp(a_l + b_l·t₁ + c_l·t₂) at each point, in double precision,
 * for the coefficients as they then stand. Each call overwrites the array that the last one returned.
 * It takes 24 bytes a point and 16 a component from the workspace.
 */
export function logMixture(
  workspace: Workspace,
  exponents: Exponents,
  points: Statistics,
): () => Float64Array {
  const { length } = points.t1;
  const [t1, t2] = [points.t1, points.t2].map((values) => {
    const copy = workspace.allocate(length);
    copy.set(values);
    return workspace.address(copy);
  });
  const [a, b, c] = [exponents.a, exponents.b, exponents.c].map((array) => workspace.address(array));
  const components = exponents.a.length;
  const result = workspace.allocate(length);
  const target = workspace.address(result);
  const scratch = workspace.address(workspace.allocate(2 * components));
  const loop = workspace.loops.logMixture;
  return () => {
    loop(t1, t2, target, length, a, b, c, components, scratch);
    return result;
  };
}
