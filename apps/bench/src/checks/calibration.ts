import { dsbaPrior } from "@dsba/dsba-prior";
import { fit } from "@dsba/fit";
import { type Kernel, betaKernel, gammaKernel, links, normalKernel, sampleKernel } from "@dsba/kernels";
import type { Variant } from "@dsba/location-scale";
import type { Random } from "@dsba/random";
import { leafWeights, parseLaw } from "@dsba/sba-core";
import { sum } from "simple-statistics";
import type { Check } from "../harness/check";
import { type Calibration, type CalibrationResult, calibrationCase, calibrationReport } from "../harness/sbc";

const REPLICATIONS = 500;
const SIZE = 10;
const DEPTH = 2;
const DISPERSION_ATOMS = 2;
const PRECISION_SHAPE = 5;
const KEPT = 30;
const THIN = 12;

/** One kernel's priors. `rate` is the hyperprior of the hierarchical one, and `at` a point of the density. */
interface Family {
  readonly kernel: Kernel;
  readonly mean: string;
  readonly base: string;
  readonly dispersion: string;
  readonly rate: string;
  readonly at: number;
}

const FAMILIES: readonly Family[] = [
  {
    kernel: normalKernel,
    mean: "normal(0, 1)",
    base: "logistic(0, 0.7)",
    dispersion: "inv_gamma(4, 1.5)",
    rate: "gamma(6, 3)",
    at: 0.3,
  },
  {
    kernel: gammaKernel,
    mean: "lognormal(0.7, 0.3)",
    base: "lognormal(0.7, 0.6)",
    dispersion: "gamma(6, 0.8)",
    rate: "lognormal(-0.3, 0.4)",
    at: 1.8,
  },
  {
    kernel: betaKernel,
    mean: "beta(12, 12)",
    base: "uniform(0.1, 0.9)",
    dispersion: "gamma(8, 0.4)",
    rate: "gamma(10, 50)",
    at: 0.45,
  },
];

interface Model extends Family {
  readonly variant: Variant;
  readonly fixedMean?: number;
  readonly hierarchical?: boolean;
}

/** A mixture's components, as a posterior draw has them. */
interface Components {
  readonly atoms: readonly number[];
  readonly weights: readonly number[];
  readonly dispersions: readonly number[];
}

type DrawArray = (model: Model, random: Random) => { atoms: ArrayLike<number>; weights: ArrayLike<number> };

const fromPrior: DrawArray = ({ fixedMean, mean, base, kernel }, random) =>
  dsbaPrior({
    mean: fixedMean ?? parseLaw(mean),
    base: parseLaw(base),
    depth: DEPTH,
    support: links[kernel.support],
  }).draw(random);

/** Without the terms H(interval) of its density, the prior makes the nodes independent draws, put in order. */
const withoutIntervalMasses: DrawArray = ({ mean, base }, random) => {
  const atomCount = 2 ** DEPTH;
  const [rootLaw, nodeLaw] = [parseLaw(mean), parseLaw(base)];
  for (;;) {
    const root = rootLaw.quantile(random.uniform());
    const others = Array.from({ length: 2 * atomCount - 2 }, () => nodeLaw.quantile(random.uniform()));
    const row = [root, ...others].sort((a, b) => a - b);
    if (row[atomCount - 1] !== root) continue;
    const nodes = new Float64Array(2 * atomCount);
    const place = (node: number, from: number, to: number): void => {
      if (from === to) return;
      const middle = (from + to) >> 1;
      nodes[node] = row[middle];
      place(2 * node, from, middle);
      place(2 * node + 1, middle + 1, to);
    };
    place(1, 0, row.length);
    const mass = new Float64Array(nodes.length);
    leafWeights(nodes, DEPTH, mass);
    return { atoms: nodes.subarray(atomCount), weights: mass.subarray(atomCount) };
  }
};

/** A mixture from the model's definition, with none of the sampler's coordinates. */
function drawMixture(model: Model, drawArray: DrawArray, random: Random): Components {
  const { variant, kernel } = model;
  const rate = parseLaw(model.rate).quantile(random.uniform());
  const drawDispersion = () =>
    model.hierarchical
      ? (random.gamma(PRECISION_SHAPE) / rate) ** kernel.precisionPower
      : parseLaw(model.dispersion).quantile(random.uniform());
  const shared = Array.from({ length: variant === "general" ? DISPERSION_ATOMS : 1 }, drawDispersion);
  const array = drawArray(model, random);
  const components = Array.from(array.atoms).flatMap((atom, l) => {
    const shares = shared.map(() => random.exponential());
    return shared.map((dispersion, k) => ({
      atom,
      weight: (array.weights[l] * shares[k]) / sum(shares),
      dispersion: variant === "parsimonious" ? drawDispersion() : dispersion,
    }));
  });
  return {
    atoms: components.map(({ atom }) => atom),
    weights: components.map(({ weight }) => weight),
    dispersions: components.map(({ dispersion }) => dispersion),
  };
}

/** The log-likelihood depends on the data, so it also exposes a sampler that ignores them. */
function quantities(
  model: Model,
  { atoms, weights, dispersions }: Components,
  data: number[],
): Record<string, number> {
  const laws = atoms.map((atom, l) => model.kernel.law(atom, dispersions[l]));
  const average = (of: (l: number) => number) =>
    weights.reduce((total, weight, l) => total + weight * of(l), 0);
  const density = (y: number) => average((l) => Math.exp(laws[l].logDensity(y)));
  return {
    "log-likelihood": sum(data.map((y) => Math.log(density(y)))),
    density: density(model.at),
    "lowest atom": atoms[0],
    "its weight": average((l) => Number(atoms[l] === atoms[0])),
    "log dispersion": average((l) => Math.log(dispersions[l])),
    ...(model.fixedMean === undefined && { mean: average((l) => atoms[l]) }),
  };
}

function replicator(model: Model, drawArray: DrawArray): Calibration["replicate"] {
  const { kernel, variant, base, rate } = model;
  return async (random, seed) => {
    const truth = drawMixture(model, drawArray, random);
    const data = Array.from({ length: SIZE }, () => {
      let left = random.uniform();
      const l = Math.max(
        0,
        truth.weights.findIndex((weight) => (left -= weight) < 0),
      );
      return sampleKernel(kernel, random, truth.atoms[l], truth.dispersions[l]);
    });
    const posterior = await fit(data, {
      kernel: kernel.name,
      variant,
      depth: DEPTH,
      mean: model.fixedMean ?? model.mean,
      base,
      dispersion: model.hierarchical ? { precisionShape: PRECISION_SHAPE, rate } : model.dispersion,
      ...(variant === "general" && { dispersionAtoms: DISPERSION_ATOMS, concentration: 1 }),
      resolution: 0,
      seed,
      chains: 1,
      warmup: 150,
      draws: KEPT * THIN,
    });
    const draws = Array.from({ length: KEPT }, (_, k) =>
      quantities(model, posterior.draw((k + 1) * THIN - 1), data),
    );
    return Object.fromEntries(
      Object.entries(quantities(model, truth, data)).map(([name, value]) => [
        name,
        { truth: value, draws: draws.map((draw) => draw[name]) },
      ]),
    );
  };
}

/** Every kernel with every variant. Each kernel, and each variant, has one fixed mean and one hierarchical prior. */
const MODELS = FAMILIES.flatMap((family, k) =>
  (["location", "parsimonious", "general"] as const).map((variant, v): Model => ({
    ...family,
    variant,
    hierarchical: (k + v) % 3 === 1,
    ...((k + v) % 3 === 2 && { fixedMean: parseLaw(family.mean).mean }),
  })),
);

function nameOf({ kernel, variant, hierarchical, fixedMean }: Model): string {
  const notes = [hierarchical && "hierarchical dispersion", fixedMean !== undefined && "fixed mean"];
  return [`${kernel.name} ${variant}`, ...notes].filter(Boolean).join(", ");
}

export const calibration: Check<CalibrationResult> = {
  summary: "simulation-based calibration of every kernel and variant",
  cases: ({ quick }) =>
    [
      ...MODELS.map((model) => ({ name: nameOf(model), replicate: replicator(model, fromPrior) })),
      {
        name: "planted bug: H(interval) left out",
        planted: true,
        replicate: replicator(MODELS[0], withoutIntervalMasses),
      },
    ].map((each, index) =>
      calibrationCase({ ...each, seed: index + 1, replications: quick ? 30 : REPLICATIONS }),
    ),

  report: (results) =>
    calibrationReport(
      results,
      `Each replication draws a mixture of depth ${DEPTH} from the prior and ${SIZE} values from it, fits them, and keeps ` +
        `every ${THIN}th of ${KEPT * THIN} draws. In the last row the sampler's prior and the simulator's differ on ` +
        "purpose, by the terms H(interval) of the array's density.",
    ),
};
