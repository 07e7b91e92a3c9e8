import { joinDraws, priorDraws } from "@dsba/location-scale";
import { createRandom, freshSeed } from "@dsba/random";
import { kernelOf, type Extensions } from "../model/extensions";
import { mixtureModel } from "../model/mixture-model";
import { componentsAt } from "../model/structure";
import type { Problem } from "../record";
import { checkCount, checkSeed } from "./arguments";
import { MixtureDistribution } from "./distribution";
import { redrawFarArrays } from "./far-arrays";
import { mixturesOf } from "./mixtures";

export interface PriorOptions {
  /** 1,000 by default. */
  readonly draws?: number;
  /** By default a fresh one. */
  readonly seed?: number;
  /** The contributed kernel and laws that the model names. */
  readonly extensions?: Extensions;
}

/** Draws times components. At three doubles each, they take 1.2 GB. */
const MOST_COMPONENTS = 5e7;

/** Independent draws from a problem's prior. With a random depth, each draw's depth comes from that one's prior. */
export function priorDistribution(
  problem: Pick<Problem, "model" | "units" | "data">,
  { draws = 1000, seed = freshSeed(), extensions }: PriorOptions = {},
): MixtureDistribution {
  const { model, data } = problem;
  const { min, max, weights } =
    typeof model.depth === "number" ? { min: model.depth, max: model.depth, weights: [1] } : model.depth;
  const components = componentsAt(model, max);
  checkCount(draws, 1, Math.floor(MOST_COMPONENTS / components), "the number of prior draws");
  const random = createRandom(checkSeed(seed));

  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const levels = Array.from({ length: draws }, () => {
    let left = total * random.uniform();
    return Math.max(
      0,
      weights.findIndex((weight) => (left -= weight) <= 0),
    );
  });
  const byLevel = weights.map((_, level) => {
    const length = levels.filter((chosen) => chosen === level).length;
    const prior = mixtureModel(problem, min + level, extensions);
    const made = priorDraws(prior, data.piles, length, random);
    redrawFarArrays(made, prior, data.piles, random);
    return { draws: made, used: 0 };
  });
  const ranges = levels.map((level) => {
    const source = byLevel[level];
    return { draws: source.draws, start: source.used, end: ++source.used };
  });
  return new MixtureDistribution(mixturesOf(problem, kernelOf(model.kernel, extensions), joinDraws(ranges)));
}
