import { InputError } from "@dsba/sba-core";

export function damaged(reason: string): InputError {
  return new InputError(`the fit file is damaged: ${reason}; restore it from a copy, or fit again`);
}

export function wrongKind(kind: string, wanted: string): InputError {
  return new InputError(`the fit file is of kind ${JSON.stringify(kind.slice(0, 40))}; pass ${wanted}`);
}
