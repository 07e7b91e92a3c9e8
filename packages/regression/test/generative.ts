import { dsbaPrior } from "@dsba/dsba-prior";
import type { Random } from "@dsba/random";
import type { RegressOptions, RegressionPosterior } from "@dsba/regression";
import { type Law, parseLaw } from "@dsba/sba-core";

/** A small model with every prior stated. Its formula has an intercept and the slope of `x`. */
export interface StatedModel extends RegressOptions {
  readonly depth: number;
  readonly base: string;
  readonly dispersion: string;
  readonly coefficients: string;
  readonly mean?: string;
  readonly residualSd?: string;
}

export const PRIORS = {
  depth: 2,
  base: "normal(0, 1)",
  dispersion: "inv_gamma(4, 1)",
  coefficients: "normal(0, 0.7)",
};

export interface Parameters {
  readonly intercept: number;
  readonly slope: number;
  readonly residualSd: number;
  /** The mixture, moved to mean 0. */
  readonly atoms: readonly number[];
  readonly weights: readonly number[];
  readonly dispersions: readonly number[];
}

/** Returns the function that draws parameters by the model's definition, with none of the sampler's coordinates. */
export function priorSampler(model: StatedModel): (random: Random) => Parameters {
  const [coefficient, dispersion] = [parseLaw(model.coefficients), parseLaw(model.dispersion)];
  const [pooled, residualSd] = [model.mean, model.residualSd].map((law) => (law ? parseLaw(law) : undefined));
  const prior = dsbaPrior({ mean: pooled ?? 0, base: parseLaw(model.base), depth: model.depth });
  return (random) => {
    const from = (law: Law) => law.quantile(random.uniform());
    const array = prior.draw(random);
    const [atoms, weights] = [Array.from(array.atoms), Array.from(array.weights)];
    const mean = atoms.reduce((sum, atom, l) => sum + atom * weights[l], 0);
    const [shape, scale] = dispersion.parameters;
    return {
      intercept: pooled ? mean : from(coefficient),
      slope: from(coefficient),
      residualSd: residualSd ? from(residualSd) : 1,
      atoms: atoms.map((atom) => atom - mean),
      weights,
      dispersions: atoms.map(() =>
        dispersion.name === "inv_gamma" ? scale / random.gamma(shape) : from(dispersion),
      ),
    };
  };
}

/** The same parameters, for each of a fit's draws. */
export function parametersOf(posterior: RegressionPosterior): Parameters[] {
  const table = posterior.drawsTable();
  return Array.from({ length: table.length }, (_, index) => {
    const row = table.row(index);
    const [mean, intercept, slope, residualSd = 1] = ["mean", "(Intercept)", "x", "residualSd"].map(
      (name) => row[table.columns.indexOf(name)],
    );
    const { atoms, weights, dispersions } = posterior.distribution.draw(index);
    return { intercept, slope, residualSd, atoms: atoms.map((atom) => atom - mean), weights, dispersions };
  });
}

/** One error or effect. */
export function drawFromMixture({ atoms, weights, dispersions }: Parameters, random: Random): number {
  let left = random.uniform();
  const l = Math.max(
    0,
    weights.findIndex((weight) => (left -= weight) < 0),
  );
  return atoms[l] + Math.sqrt(dispersions[l]) * random.normal();
}

export const normalDensity = (x: number, variance: number): number =>
  Math.exp((-x * x) / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);

export function mixtureDensity(
  { atoms, weights, dispersions }: Pick<Parameters, "atoms" | "weights" | "dispersions">,
  x: number,
): number {
  return weights.reduce((sum, weight, l) => sum + weight * normalDensity(x - atoms[l], dispersions[l]), 0);
}
