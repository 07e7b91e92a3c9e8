import { builtInKernels, links, type Kernel } from "@dsba/kernels";
import { InputError } from "@dsba/sba-core";
import { DEFAULT_CONCENTRATION, DEFAULT_DEPTH, DEFAULT_DISPERSION_ATOMS } from "./default-priors";
import { kernelOf, type Extensions } from "./extensions";
import { limits, memoryOfDraws } from "./limits";
import type { ResolvedModel } from "./resolved-model";
import type { ModelFile } from "./schema";
import { formatRange, formatSupport, parseSupport, standardSupport, type Support } from "./support";

/** The part of a model that owes nothing to the data. */
type Structure = Pick<ResolvedModel, "variant" | "dispersionAtoms" | "concentration" | "depth">;

/** The number of a model's components at `depth`. */
export const componentsAt = ({ dispersionAtoms = 1 }: { dispersionAtoms?: number }, depth: number): number =>
  2 ** depth * dispersionAtoms;

export function resolveStructure(file: ModelFile): Structure {
  const { variant = "parsimonious", depth: given = DEFAULT_DEPTH } = file;
  const depth =
    typeof given === "number"
      ? given
      : { ...given, weights: given.weights ?? Array.from({ length: given.max - given.min + 1 }, () => 1) };
  if (variant !== "general") {
    const stray = (["dispersionAtoms", "concentration"] as const).find((key) => file[key] !== undefined);
    if (stray && !file.variant) {
      throw new InputError(
        `the model has ${stray}, which only the general variant uses; pass --variant general`,
      );
    }
    return { variant, depth };
  }
  const { dispersionAtoms = DEFAULT_DISPERSION_ATOMS, concentration = DEFAULT_CONCENTRATION } = file;
  const components = componentsAt({ dispersionAtoms }, typeof depth === "number" ? depth : depth.max);
  if (components > limits.components) {
    throw new InputError(
      `the model has ${components} components, over the limit of ${limits.components}: 4,000 draws would need ` +
        `${memoryOfDraws(components)}; use a smaller depth or fewer dispersionAtoms`,
    );
  }
  return { variant, dispersionAtoms, concentration, depth };
}

const SHAPES = { real: "the whole line", positive: "a half-line", unit: "an interval" };

/** The support that the model states, or that its kernel implies. */
export function statedSupport(file: ModelFile, extensions: Extensions): Support | undefined {
  const support = file.support === undefined ? undefined : parseSupport(file.support);
  if (file.kernel === undefined) return support;
  const kernel = kernelOf(file.kernel, extensions);
  if (support && standardSupport(support) !== kernel.support) {
    throw new InputError(
      `the ${kernel.name} kernel needs ${SHAPES[kernel.support]}, but the support is ${formatSupport(support)}; ` +
        `leave one of them out, or pass --kernel ${defaultKernel(support).name}`,
    );
  }
  return support ?? links[kernel.support];
}

export function defaultKernel(support: Support): Kernel {
  const { normal, gamma, beta } = builtInKernels;
  return { real: normal, positive: gamma, unit: beta }[standardSupport(support)];
}

/** Refuses a fixed mean or a point mass that the support cannot hold. */
export function checkWithinSupport({ mean, piles = [] }: ModelFile, support: Support): void {
  const { lower, upper } = support;
  if (typeof mean === "number" && !(mean > lower && mean < upper)) {
    throw new InputError(
      `the mean ${mean} is ${mean === lower || mean === upper ? "on a bound of" : "outside"} the support ` +
        `${formatRange(support)}; give a mean inside it, or pass a wider --support`,
    );
  }
  const outside = piles.find((value) => value < lower || value > upper);
  if (outside !== undefined) {
    throw new InputError(
      `the pile at ${outside} is outside the support ${formatRange(support)}; remove it, or pass a wider --support`,
    );
  }
}
