import { InputError } from "@dsba/sba-core";
import type { Posterior } from "../posterior/posterior";
import type { FitRecord } from "../record";
import { decodeFit } from "./container";
import { damaged, wrongKind } from "./damaged";
import { restoreFit, type LoadOptions } from "./load";

/** Each group's fit, or what was wrong with its data. */
export type GroupFits = Map<string, Posterior | Error>;

/** The `kind` of a file whose content is `{ groups: [{ name, fit } or { name, error }] }`. */
export const GROUPS_KIND = "groups";

/** In a finished file `fit` is a fit's record; in a checkpoint it is the run so far. */
export type StoredGroup<Fit> =
  { readonly name: string; readonly fit: Fit } | { readonly name: string; readonly error: string };

/**
 * The content of a file of groups.
 *
 * @example
 * const bytes = encodeFit(GROUPS_KIND, groupsRecord(await fitGroups(groups)));
 */
export function groupsRecord(fits: ReadonlyMap<string, Posterior | Error>): {
  groups: StoredGroup<FitRecord>[];
} {
  return {
    groups: Array.from(fits, ([name, fit]) =>
      fit instanceof Error ? { name, error: fit.message } : { name, fit: fit.record },
    ),
  };
}

/** The groups that a file or a checkpoint lists, with `read` applied to each fit. */
export function storedGroups<Fit>(content: unknown, read: (fit: unknown) => Fit): StoredGroup<Fit>[] {
  const { groups }: Record<string, unknown> = Object(content);
  if (!Array.isArray(groups) || groups.length === 0) throw damaged("it lists no groups");
  return groups.map((group: unknown) => {
    const { name, error, fit }: Record<string, unknown> = Object(group);
    return { name: String(name), ...(typeof error === "string" ? { error } : { fit: read(fit) }) };
  });
}

/** The groups' fits from the content that `decodeFit` returned. Each one's shape is checked. */
export function restoreGroups(content: unknown, options: LoadOptions = {}): GroupFits {
  return new Map(
    storedGroups(content, (fit) => restoreFit(fit, options)).map((group) => [
      group.name,
      "fit" in group ? group.fit : new InputError(group.error),
    ]),
  );
}

/** Reads a file of groups, such as `dsba fit --by` writes. */
export function loadGroups(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): GroupFits {
  const { kind, content } = decodeFit(bytes);
  if (kind !== GROUPS_KIND) throw wrongKind(kind, "a finished fit of groups");
  return restoreGroups(content, options);
}
