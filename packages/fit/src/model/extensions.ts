import { builtInKernels, checkKernel, type Kernel } from "@dsba/kernels";
import { InputError, type Law } from "@dsba/sba-core";
import { unknownName } from "./suggestion";

/** Where a contributed kernel or law is found. It is plain data, so each worker can load its own copy. */
export interface ExtensionReference {
  /** A URL such as `import.meta.resolve("./kernel.js")`, or a package's name. */
  readonly module: string | URL;
  /** `default` unless given. If the export is a function, it is called with `options`. */
  readonly export?: string;
  readonly options?: unknown;
}

/** The keys of a model that hold a law. */
export const LAW_KEYS = ["mean", "base", "dispersion"] as const;
export type LawKey = (typeof LAW_KEYS)[number];

export type ExtensionSources = { readonly kernel?: Kernel | ExtensionReference } & {
  readonly [Key in LawKey]?: Law | ExtensionReference;
};

export type ExtensionReferences = { readonly [Key in keyof ExtensionSources]?: ExtensionReference };

/** The contributed code of one model, which names it but does not hold it. */
export type Extensions = { readonly kernel?: Kernel } & { readonly [Key in LawKey]?: Law };

export type LoadedExtensions = Extensions & {
  /** What a worker passes to `loadExtensions`. Undefined if some object exists only in this thread. */
  readonly references: ExtensionReferences | undefined;
};

export function isReference(value: unknown): value is ExtensionReference {
  return typeof value === "object" && value !== null && "module" in value;
}

export function isLaw(value: unknown): value is Law {
  const members = ["logDensity", "cdf", "quantile"];
  return (
    typeof value === "object" &&
    value !== null &&
    members.every((m) => typeof Reflect.get(value, m) === "function")
  );
}

async function importExport(key: string, reference: ExtensionReference): Promise<unknown> {
  const specifier = String(reference.module);
  if (specifier.startsWith(".")) {
    throw new InputError(
      `the ${key}'s module ${specifier} is a relative path; pass import.meta.resolve("${specifier}")`,
    );
  }
  let exports: Record<string, unknown>;
  try {
    exports = await import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);
  } catch (error) {
    const [reason] = String(error).split("\n");
    throw new InputError(
      `the ${key}'s module ${specifier} did not load (${reason}); check its URL and its code`,
    );
  }
  const name = reference.export ?? "default";
  if (!(name in exports)) {
    const known = Object.keys(exports).join(", ") || "nothing";
    throw new InputError(`the ${key}'s module has no export "${name}"; it exports ${known}`);
  }
  const exported = exports[name];
  return typeof exported === "function" ? exported(reference.options) : exported;
}

/** Imports whatever is given by reference. This is the only place where a model causes code to be loaded. */
export async function loadExtensions(sources: ExtensionSources): Promise<LoadedExtensions> {
  const loaded: { -readonly [Key in keyof Extensions]: Extensions[Key] } = {};
  let references: ExtensionReferences | undefined = {};
  for (const key of ["kernel", ...LAW_KEYS] as const) {
    const source = sources[key];
    if (source === undefined) continue;
    const value = isReference(source) ? await importExport(key, source) : source;
    references &&= isReference(source)
      ? { ...references, [key]: { ...source, module: String(source.module) } }
      : undefined;
    if (key === "kernel") loaded.kernel = checkKernel(value);
    else if (isLaw(value)) loaded[key] = value;
    else throw new InputError(`the ${key}'s export is not a law; export an object that implements Law`);
  }
  return { ...loaded, references };
}

/** The built-in or contributed kernel of this name. */
export function kernelOf(name: string, extensions: Extensions = {}): Kernel {
  const kernels: Kernel[] = Object.values(builtInKernels);
  if (extensions.kernel) kernels.push(extensions.kernel);
  const kernel = kernels.find((candidate) => candidate.name === name);
  if (kernel) return kernel;
  const names = kernels.map((candidate) => candidate.name);
  throw new InputError(
    `${unknownName("kernel", name, names)} (a contributed kernel is passed as the library's kernel option)`,
  );
}
