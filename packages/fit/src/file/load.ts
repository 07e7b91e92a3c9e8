import type { Kernel } from "@dsba/kernels";
import { kernelOf } from "../model/extensions";
import { DENSITY_KIND, Posterior } from "../posterior/posterior";
import { decodeFit } from "./container";
import { wrongKind } from "./damaged";
import { checkRecord } from "./record-shape";

export interface LoadOptions {
  /** The contributed kernel that the fit names. A file never causes code to be imported. */
  readonly kernel?: Kernel;
}

/** A posterior from a record that `decodeFit` returned, alone or within a larger tree. Its shape is checked. */
export function restoreFit(content: unknown, { kernel }: LoadOptions = {}): Posterior {
  const record = checkRecord(content);
  return new Posterior(record, kernelOf(record.model.kernel, { kernel }));
}

/** Reads what `posterior.toBytes()` wrote. */
export function loadFit(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Posterior {
  const { kind, content } = decodeFit(bytes);
  if (kind === DENSITY_KIND) return restoreFit(content, options);
  throw wrongKind(kind, "a single density fit");
}
