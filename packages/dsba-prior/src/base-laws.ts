import { InputError } from "@dsba/sba-core";
import type { Distribution } from "@dsba/sba-core";

/**
 * The base law H: one for all nodes; a list with one for each level below the root; or a function of a
 * node's level (the root's children are level 2) and its position in that level, counted from 1.
 */
export type BaseLaws =
  Distribution | readonly Distribution[] | ((level: number, position: number) => Distribution);

/** The level and position of the node at a heap index. */
export function placeOf(node: number): [level: number, position: number] {
  const level = 32 - Math.clz32(node);
  return [level, node - 2 ** (level - 1) + 1];
}

/** Returns a law once it is known to have the functions that drawing needs. */
export function checkLaw(law: Distribution, argument: string): Distribution {
  if (typeof law?.quantile === "function" && typeof law.logDensity === "function") return law;
  throw new InputError(
    `${argument} is ${String(law)}; give a law with a density, such as normal(0, 1)`,
    argument,
  );
}

/** The base law of each node down to `depth`, by heap index. */
export function lawByNode(base: BaseLaws, depth: number): (node: number) => Distribution {
  if (typeof base === "function") return (node) => checkLaw(base(...placeOf(node)), "base");
  if (!isList(base)) {
    checkLaw(base, "base");
    return () => base;
  }
  if (base.length < depth) {
    throw new InputError(
      `depth ${depth} needs ${depth} base laws, one a level, but the list has ${base.length}`,
      "base",
    );
  }
  for (const law of base) checkLaw(law, "base");
  return (node) => base[placeOf(node)[0] - 2];
}

function isList(base: BaseLaws): base is readonly Distribution[] {
  return Array.isArray(base);
}
