import { builtInKernels, type Kernel } from "@dsba/kernels";
import { InputError, parseLaw, type Law } from "@dsba/sba-core";
import {
  isLaw,
  isReference,
  LAW_KEYS,
  loadExtensions,
  type ExtensionReference,
  type ExtensionSources,
  type LoadedExtensions,
} from "./extensions";
import type { StoredLaw } from "./resolved-model";
import { parseModel, type ModelFile } from "./schema";

/** A law as text, as an object, or as the export of a module. */
export type LawOption = StoredLaw | Law | ExtensionReference;

/** A model as the library takes it: a model file in which the kernel and the laws may also be code. */
export interface ModelOptions extends Omit<ModelFile, "kernel" | "mean" | "base" | "dispersion"> {
  /** An object runs in the calling thread. A reference runs on workers too. */
  readonly kernel?: string | Kernel | ExtensionReference;
  readonly mean?: number | LawOption | { readonly link: LawOption };
  readonly base?: LawOption | { readonly link: LawOption };
  readonly dispersion?: LawOption | { readonly precisionShape: number; readonly rate: LawOption };
}

/** Whether `parseLaw` rebuilds this law from its text. */
function isNamed(law: Law): boolean {
  try {
    return parseLaw(String(law)).name === law.name;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Applies `store` to the law in an option, which is the option itself or its `link` or `rate`. */
function mapLaw(option: unknown, store: (law: Law | ExtensionReference) => StoredLaw): unknown {
  if (isLaw(option) || isReference(option)) return store(option);
  if (typeof option !== "object" || option === null || Array.isArray(option)) return option;
  return Object.fromEntries(
    Object.entries(option).map(([key, value]) => [
      key,
      isLaw(value) || isReference(value) ? store(value) : value,
    ]),
  );
}

/** Parts the library's options into a checked model file, and the loaded code that it names. */
export async function splitOptions(
  options: ModelOptions,
): Promise<{ file: ModelFile; extensions: LoadedExtensions }> {
  const builtIn: readonly Kernel[] = Object.values(builtInKernels);
  const sources: { -readonly [Key in keyof ExtensionSources]: ExtensionSources[Key] } = {};
  const plain: Record<string, unknown> = { ...options };
  if (typeof options.kernel === "object") {
    const known = builtIn.find((kernel) => kernel === options.kernel);
    if (known) plain.kernel = known.name;
    else sources.kernel = options.kernel;
  }
  for (const key of LAW_KEYS) {
    mapLaw(options[key], (law) => {
      if (isReference(law) || !isNamed(law)) sources[key] = law;
      return "";
    });
  }

  const extensions = await loadExtensions(sources);
  if (extensions.kernel) {
    const { name } = extensions.kernel;
    if (builtIn.some((kernel) => kernel.name === name)) {
      throw new InputError(
        `the contributed kernel is named ${name}, as a built-in one is; give it a name of its own`,
      );
    }
    plain.kernel = name;
  }
  for (const key of LAW_KEYS) {
    const contributed = extensions[key];
    plain[key] = mapLaw(options[key], (law) =>
      contributed || isReference(law) ? { extension: contributed?.name || key } : String(law),
    );
  }
  return { file: parseModel(plain), extensions };
}
