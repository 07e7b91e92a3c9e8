import { InputError } from "./input-error";

/** The real line, a closed half-line or a compact interval. An end left out is infinite. */
export interface Support {
  readonly lower?: number;
  readonly upper?: number;
}

/** Both ends of a support, once they are known to be in order. */
export function supportEnds({ lower = -Infinity, upper = Infinity }: Support = {}): Required<Support> {
  if (typeof lower === "number" && typeof upper === "number" && lower < upper) return { lower, upper };
  throw new InputError(
    `the support runs from ${lower} to ${upper}; give numbers with lower < upper`,
    "support",
  );
}
