import { type Random, createRandom } from "@dsba/random";
import { gamma } from "@dsba/sba-core";
import { type Case, type Report } from "./check";
import { figure } from "./markdown";

/** For each test quantity, its value at the parameters that made the data, and at nearly independent draws. */
export type Replication = Record<string, { readonly truth: number; readonly draws: ArrayLike<number> }>;

/** A model for simulation-based calibration (Talts et al., 2018; Modrák et al., 2023). */
export interface Calibration {
  readonly name: string;
  readonly replications: number;
  readonly seed: number;
  /** True if the fit is wrong on purpose, so that the test must reject it. */
  readonly planted?: boolean;
  /** Draws parameters from the prior and data from them, and fits those with `seed`. */
  replicate(random: Random, seed: number): Promise<Replication>;
}

export interface CalibrationResult {
  readonly name: string;
  readonly planted: boolean;
  readonly replications: number;
  readonly pValues: Record<string, number>;
}

/** The chance that a correct sampler fails any test of one report. */
const FAMILY_LEVEL = 0.01;

/** The truth's rank among the draws, with ties broken at random and spread over (0, 1): uniform if they agree. */
export function uniformRank(truth: number, draws: ArrayLike<number>, random: Random): number {
  const values = Array.from(draws);
  if ([truth, ...values].some(Number.isNaN)) throw new Error("a test quantity is NaN");
  const below = values.filter((value) => value < truth).length;
  const tied = values.filter((value) => value === truth).length;
  return (below + (tied + 1) * random.uniform()) / (values.length + 1);
}

/**
 * The p-value of Neyman's smooth test of uniformity on (0, 1). The means of the first four Legendre polynomials
 * see a posterior that is shifted, too narrow or wide, skewed, or wrong in its tails.
 */
export function uniformityPValue(ranks: readonly number[]): number {
  const legendre = [
    (x: number) => x,
    (x: number) => (3 * x ** 2 - 1) / 2,
    (x: number) => (5 * x ** 3 - 3 * x) / 2,
    (x: number) => (35 * x ** 4 - 30 * x ** 2 + 3) / 8,
  ];
  const statistic = legendre.reduce((total, polynomial, k) => {
    const sum = ranks.reduce((partial, rank) => partial + polynomial(2 * rank - 1), 0);
    return total + ((2 * k + 3) * sum ** 2) / ranks.length;
  }, 0);
  return gamma(legendre.length / 2, 0.5).survival(statistic);
}

export function calibrationCase(calibration: Calibration): Case<CalibrationResult> {
  const { name, replications, seed, planted = false } = calibration;
  return {
    name,
    async measure() {
      const ranks: Record<string, number[]> = {};
      for (let replication = 0; replication < replications; replication++) {
        const random = createRandom(seed, replication);
        const quantities = await calibration.replicate(random, random.integer(2 ** 31));
        for (const [quantity, { truth, draws }] of Object.entries(quantities)) {
          (ranks[quantity] ??= []).push(uniformRank(truth, draws, random));
        }
      }
      const pValues = Object.entries(ranks).map(([quantity, values]) => [quantity, uniformityPValue(values)]);
      return { name, planted, replications, pValues: Object.fromEntries(pValues) };
    },
  };
}

/** Bonferroni's rule over every quantity of every model. A planted bug must fail at that same threshold. */
export function calibrationReport(results: readonly CalibrationResult[], setting: string): Report {
  const honest = results.filter(({ planted }) => !planted);
  const pValuesOf = (some: readonly CalibrationResult[]) =>
    some.flatMap(({ pValues }) => Object.values(pValues));
  const tests = pValuesOf(honest.length > 0 ? honest : results).length;
  const threshold = FAMILY_LEVEL / tests;
  const smallest = (some: readonly CalibrationResult[]) => Math.min(...pValuesOf(some));
  const quantities = [...new Set(results.flatMap(({ pValues }) => Object.keys(pValues)))];
  const calibrated = {
    claim: `all ${tests} tests pass at a family-wise 1% level, that is with p above ${figure(threshold, 2)} (the smallest is ${figure(smallest(honest), 2)})`,
    met: smallest(honest) > threshold,
  };
  return {
    tables: [
      {
        caption: `${setting} Each entry is the p-value of Neyman's smooth test that the true value's rank among the draws is uniform.`,
        columns: ["Model", "Replications", ...quantities],
        rows: results.map(({ name, replications, pValues }) => [
          name,
          String(replications),
          ...quantities.map((quantity) => figure(pValues[quantity], 2)),
        ]),
      },
    ],
    targets: [
      ...(honest.length > 0 ? [calibrated] : []),
      ...results
        .filter(({ planted }) => planted)
        .map((result) => ({
          claim: `the test rejects "${result.name}"`,
          met: smallest([result]) <= threshold,
        })),
    ],
  };
}
