import type { FitOptions, ResolvedModel } from "@dsba/fit";
import { type Law, parseLaw } from "@dsba/sba-core";

/** A departure from the default priors. `base` and `rate` multiply a law's second parameter. */
export interface Variation {
  readonly base?: number;
  readonly rate?: number;
  readonly precisionShape?: number;
  readonly depth?: number;
}

/** The laws in a model whose priors are the defaults. `base` and `mean` are on the link scale. */
export function defaultLaws({ base, mean, dispersion }: ResolvedModel) {
  const member = (prior: unknown, key: string) => Reflect.get(Object(prior), key);
  return {
    base: parseLaw(member(base, "link")),
    mean: parseLaw(member(mean, "link")),
    rate: parseLaw(member(dispersion, "rate")),
    precisionShape: Number(member(dispersion, "precisionShape")),
  };
}

const scaled = ({ name, parameters }: Law, factor = 1) =>
  `${name}(${parameters[0]}, ${factor * parameters[1]})`;

/** The options that vary such a model. */
export function vary(model: ResolvedModel, variation: Variation): FitOptions {
  const { base, rate, precisionShape } = defaultLaws(model);
  return {
    base: { link: scaled(base, variation.base) },
    dispersion: {
      precisionShape: variation.precisionShape ?? precisionShape,
      rate: scaled(rate, variation.rate),
    },
    depth: variation.depth ?? model.depth,
  };
}
