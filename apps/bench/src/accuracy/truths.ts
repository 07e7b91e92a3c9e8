import { createRandom } from "@dsba/random";
import { type Law, type Mixture, beta, gamma, lognormal, mixture, normal, studentT } from "@dsba/sba-core";

/** A known density to draw samples from. */
export interface Truth {
  readonly name: string;
  readonly law: Mixture;
  density(y: number): number;
  /** Different for each `seed` and `size`, and independent of every other truth's. */
  sample(size: number, seed: number): Float64Array;
}

let streams = 0;

function truth(name: string, parts: readonly (readonly [weight: number, law: Law])[]): Truth {
  const stream = streams++;
  const weights = parts.map(([weight]) => weight);
  const laws = parts.map(([, law]) => law);
  return {
    name,
    law: mixture(laws, weights),
    density: (y) => laws.reduce((sum, law, k) => sum + weights[k] * Math.exp(law.logDensity(y)), 0),
    sample(size, seed) {
      const random = createRandom(seed, 100 * size + stream);
      return new Float64Array(size).map(() => {
        let left = random.uniform();
        const part = weights.findIndex((weight) => (left -= weight) < 0);
        return laws[part < 0 ? 0 : part].quantile(random.uniform());
      });
    },
  };
}

const normals = (name: string, ...parts: (readonly [weight: number, mean: number, sd: number])[]) =>
  truth(
    name,
    parts.map(([weight, mean, sd]) => [weight, normal(mean, sd)]),
  );

export const claw = normals(
  "10 claw",
  [1 / 2, 0, 1],
  ...[0, 1, 2, 3, 4].map((l) => [1 / 10, l / 2 - 1, 1 / 10] as const),
);

/** Densities 1 to 10 of Marron and Wand (1992). */
export const marronWand: readonly Truth[] = [
  normals("1 Gaussian", [1, 0, 1]),
  normals("2 skewed", [1 / 5, 0, 1], [1 / 5, 1 / 2, 2 / 3], [3 / 5, 13 / 12, 5 / 9]),
  normals(
    "3 strongly skewed",
    ...[0, 1, 2, 3, 4, 5, 6, 7].map((l) => [1 / 8, 3 * ((2 / 3) ** l - 1), (2 / 3) ** l] as const),
  ),
  normals("4 kurtotic", [2 / 3, 0, 1], [1 / 3, 0, 1 / 10]),
  normals("5 outlier", [1 / 10, 0, 1], [9 / 10, 0, 1 / 10]),
  normals("6 bimodal", [1 / 2, -1, 2 / 3], [1 / 2, 1, 2 / 3]),
  normals("7 separated bimodal", [1 / 2, -3 / 2, 1 / 2], [1 / 2, 3 / 2, 1 / 2]),
  normals("8 skewed bimodal", [3 / 4, 0, 1], [1 / 4, 3 / 2, 1 / 3]),
  normals("9 trimodal", [9 / 20, -6 / 5, 3 / 5], [9 / 20, 6 / 5, 3 / 5], [1 / 10, 0, 1 / 4]),
  claw,
];

/** Skewed, heavy-tailed and bounded densities. */
export const awkward: readonly Truth[] = [
  truth("lognormal(0, 1)", [[1, lognormal(0, 1)]]),
  truth("two gammas", [
    [0.6, gamma(1.5, 2)],
    [0.4, gamma(30, 8)],
  ]),
  truth("Student t, 3 df", [[1, studentT(3, 0, 1)]]),
  truth("beta(0.7, 0.7)", [[1, beta(0.7, 0.7)]]),
  truth("two betas", [
    [0.4, beta(2, 12)],
    [0.6, beta(12, 3)],
  ]),
];

export const studentTwo = truth("Student t, 2 df", [[1, studentT(2, 0, 1)]]);

/** The mixture on which speed and scale are measured. */
export const testMixture = normals("test mixture", [0.5, -1, 0.5], [0.3, 1, 0.3], [0.2, 2.5, 1]);

const seedsFrom = (first: number) => (length: number) => Array.from({ length }, (_, i) => first + i);

/** The default priors were chosen on the first of these, and accuracy is reported on the second. */
export const tuningSeeds = seedsFrom(1);
export const reportingSeeds = seedsFrom(1001);
