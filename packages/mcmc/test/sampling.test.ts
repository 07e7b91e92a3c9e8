import {
  chainStepper,
  essMean,
  isokinetic,
  logEvidenceRatio,
  mcseMean,
  poolTuning,
  startChain,
} from "@dsba/mcmc";
import { createRandom, restoreRandom } from "@dsba/random";
import { expect, test } from "vitest";

function run(target, settings, draws, { seed = 1, sampler = undefined } = {}) {
  const step = chainStepper(target, sampler);
  return [0, 1, 2, 3].map((stream) => {
    const random = createRandom(seed, stream);
    const chain = startChain(new Float64Array(target.dimension).fill(0.5), settings);
    const [positions, logLikelihood] = [[], []];
    while (chain.iteration < settings.warmup + draws) {
      step(chain, random);
      if (chain.iteration <= settings.warmup) continue;
      positions.push(chain.rungs[0].point.position.slice());
      logLikelihood.push(...chain.rungs.map(({ point }) => point.logLikelihood));
    }
    return { chain, positions, powers: chain.ladder.powers, logLikelihood: Float64Array.from(logLikelihood) };
  });
}

const trace = (chains, of) => Float64Array.from(chains.flatMap(({ positions }) => positions.map(of)));

function expectMean(values, expected) {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  expect(essMean(values, 4)).toBeGreaterThan(300);
  expect(Math.abs(mean - expected)).toBeLessThan(4 * mcseMean(values, 4));
}

const normals = (sds) => ({
  dimension: sds.length,
  logDensity(x, gradient) {
    sds.forEach((sd, i) => (gradient[i] = -x[i] / sd ** 2));
    return sds.reduce((sum, sd, i) => sum - 0.5 * (x[i] / sd) ** 2, 0);
  },
});

/** v ~ N(0, 2²), and each other coordinate ~ N(0, e^v). */
const funnel = {
  dimension: 6,
  logDensity(x, gradient) {
    const precision = Math.exp(-x[0]);
    const squares = x.subarray(1).reduce((sum, value) => sum + value * value, 0);
    x.forEach((value, i) => (gradient[i] = -value * precision));
    gradient[0] = -x[0] / 4 - 2.5 + 0.5 * precision * squares;
    return -(x[0] ** 2) / 8 - 2.5 * x[0] - 0.5 * precision * squares;
  },
};

test("warm-up finds scales that differ by a factor of 10,000", () => {
  const sds = [0.01, 1, 3, 100];
  const chains = run(normals(sds), { warmup: 500 }, 1500);
  sds.forEach((sd, i) => {
    expectMean(
      trace(chains, (x) => x[i] / sd),
      0,
    );
    expectMean(
      trace(chains, (x) => (x[i] / sd) ** 2),
      1,
    );
    expect(chains[0].chain.rungs[0].tuning.scale[i] / sd).toBeCloseTo(1, 6);
  });
});

test("pooled chains stretch the long axis of a tilted normal, and sample it rightly in fewer steps", () => {
  // Ten standard normals, but for a variance of 100 along the diagonal.
  const along = (x) => x.reduce((sum, value) => sum + value) / Math.sqrt(10);
  const tilted = {
    dimension: 10,
    logDensity(x, gradient) {
      const t = along(x);
      x.forEach((value, i) => (gradient[i] = -value + (0.99 * t) / Math.sqrt(10)));
      return -0.5 * (x.reduce((sum, value) => sum + value * value, 0) - 0.99 * t * t);
    },
  };
  const [step, random] = [chainStepper(tilted), createRandom(3)];
  const chains = [0, 1, 2, 3].map(() => startChain(new Float64Array(10).fill(0.5), { warmup: 500 }));
  for (const until of [350, 500]) {
    for (const chain of chains) while (chain.iteration < until) step(chain, random);
    poolTuning(chains);
  }
  const { tuning, adaptation } = chains[0].rungs[0];
  expect(Math.abs(along(tuning.directions.filter((_, at) => at % 4 === 0)))).toBeGreaterThan(0.95);
  expect(tuning.steps).toBeLessThan(run(tilted, { warmup: 500 }, 0)[0].chain.rungs[0].tuning.steps / 1.5);
  expect(adaptation.history).toEqual([]);

  const drawn = chains.map((chain) => ({
    positions: Array.from(
      { length: 5000 },
      () => (step(chain, random), chain.rungs[0].point.position.slice()),
    ),
  }));
  expectMean(
    trace(drawn, (x) => along(x) ** 2),
    100,
  );
  expectMean(
    trace(drawn, (x) => (x[0] - x[1]) ** 2),
    2,
  );
});

test("transitions with steps too long for a funnel's neck leave it invariant, and still move there", () => {
  const random = createRandom(2);
  const transition = isokinetic(funnel);
  const tuning = {
    ...startChain(new Float64Array(6), { warmup: 0 }).rungs[0].tuning,
    stepSize: 0.9,
    steps: 5,
  };
  const change = new Float64Array(40_000);
  let [inNeck, movedInNeck] = [0, 0];
  for (let i = 0; i < change.length; i++) {
    const v = 2 * random.normal();
    const position = Float64Array.from({ length: 6 }, (_, j) =>
      j === 0 ? v : Math.exp(v / 2) * random.normal(),
    );
    const gradient = new Float64Array(6);
    const point = {
      position,
      gradient,
      logDensity: funnel.logDensity(position, gradient),
      logLikelihood: 0,
      power: 1,
    };
    for (let repeat = 0; repeat < 3; repeat++) transition(point, tuning, random);
    change[i] = position[0] - v;
    if (v < -2.5 && v > -3.5) [inNeck, movedInNeck] = [inNeck + 1, movedInNeck + Number(position[0] !== v)];
  }
  expectMean(change, 0);
  expect(movedInNeck / inNeck).toBeGreaterThan(0.6);
});

test("a chain never leaves the support, and reports trajectories that do", () => {
  const inner = normals([1, 1]);
  const halfNormal = {
    dimension: 2,
    logDensity: (x, gradient) => (x[0] > 0 ? inner.logDensity(x, gradient) : -Infinity),
  };
  const draws = trace(run(halfNormal, { warmup: 300 }, 3000), (x) => x[0]);
  expect(Math.min(...draws)).toBeGreaterThan(0);
  expectMean(draws, Math.sqrt(2 / Math.PI));

  const wall = {
    dimension: 2,
    logDensity: (x, gradient) => (x[0] === 0.5 ? inner.logDensity(x, gradient) : -Infinity),
  };
  expect(
    chainStepper(wall)(startChain(Float64Array.of(0.5, 0.5), { warmup: 0 }), createRandom(1)).divergent,
  ).toBe(true);
});

/** A N(0, 3²) prior on each coordinate, and a likelihood of 0.3 N(x₀; −4, 0.2²) + 0.7 N(x₀; 4, 0.2²). */
const twoModes = {
  dimension: 2,
  logLikelihood: 0,
  logDensity(x, gradient, power) {
    const [left, right] = [Math.log(0.3) - 12.5 * (x[0] + 4) ** 2, Math.log(0.7) - 12.5 * (x[0] - 4) ** 2];
    const total = Math.max(left, right) + Math.log1p(Math.exp(-Math.abs(left - right)));
    this.logLikelihood = total - Math.log(0.2 * Math.sqrt(2 * Math.PI));
    const slope = -25 * (Math.exp(left - total) * (x[0] + 4) + Math.exp(right - total) * (x[0] - 4));
    gradient.set([-x[0] / 9 + power * slope, -x[1] / 9]);
    return -(x[0] ** 2 + x[1] ** 2) / 18 + power * this.logLikelihood;
  },
};

test("tempering weighs modes that no trajectory joins, and gives the evidence", () => {
  const alone = run(twoModes, { warmup: 300 }, 500);
  expect(alone.every(({ positions }) => positions.every((x) => x[0] * positions[0][0] > 0))).toBe(true);

  const chains = run(twoModes, { warmup: 400, tempering: { rungs: 8, hottest: 0 } }, 2500);
  expectMean(
    trace(chains, (x) => Number(x[0] > 0)),
    0.7,
  );
  const { estimate, se } = logEvidenceRatio(chains);
  expect(se).toBeLessThan(0.03);
  expect(Math.abs(estimate - (-8 / 9.04 - 0.5 * Math.log(2 * Math.PI * 9.04)))).toBeLessThan(4 * se);
});

test("a copy of a chain's state goes on as the chain does, from the middle of warm-up", () => {
  const random = createRandom(3);
  const chain = startChain(Float64Array.of(1, 1), {
    warmup: 100,
    annealFrom: 0.1,
    tempering: { rungs: 3, hottest: 0.1 },
  });
  const step = chainStepper(twoModes);
  while (chain.iteration < 37) step(chain, random);
  const [copy, copyRandom, copyStep] = [
    structuredClone(chain),
    restoreRandom(random.save()),
    chainStepper(twoModes),
  ];
  while (chain.iteration < 150) step(chain, random);
  while (copy.iteration < 150) copyStep(copy, copyRandom);
  expect(copy).toEqual(chain);
});

test("pooling gives every chain the geometric mean of the scales and the median step", () => {
  const chains = [1, 2, 32].map((value) => {
    const chain = startChain(new Float64Array(2), { warmup: 10 });
    chain.rungs[0].tuning.scale.fill(value);
    chain.rungs[0].tuning.stepSize = value;
    return chain;
  });
  poolTuning(chains);
  for (const { rungs } of chains) {
    expect(rungs[0].tuning.scale[1]).toBeCloseTo(4, 12);
    expect(rungs[0].tuning.stepSize).toBe(2);
  }
});

test("a contributed sampler gets the same warm-up", () => {
  const randomWalk =
    (target) =>
    (point, { stepSize, scale }, random) => {
      const position = point.position.map((x, i) => x + stepSize * scale[i] * random.normal());
      const gradient = new Float64Array(target.dimension);
      const logDensity = target.logDensity(position, gradient, point.power);
      const acceptance = Math.min(1, Math.exp(logDensity - point.logDensity));
      if (random.uniform() < acceptance) Object.assign(point, { position, gradient, logDensity });
      return { acceptance, divergent: false, gradients: 1 };
    };
  const chains = run(normals([0.1, 10]), { warmup: 1000 }, 10_000, { sampler: randomWalk });
  expectMean(
    trace(chains, (x) => x[1] ** 2),
    100,
  );
});

test("jumps weigh two modes that no trajectory connects, if the settings ask for them", () => {
  // 0.75 N(10, 1) + 0.25 N(−20, 2²) in the first coordinate. The jump x → −2x has Jacobian 2, and its inverse ½.
  let from;
  const target = {
    dimension: 2,
    logDensity([x, y], gradient) {
      const [weight, mean, sd] = x > 0 ? [0.75, 10, 1] : [0.25, -20, 2];
      gradient.set([(mean - x) / sd ** 2, -y]);
      return Math.log(weight / sd) - 0.5 * ((x - mean) / sd) ** 2 - 0.5 * y * y;
    },
    jumps: {
      cost: 5,
      leave: (position) => (from = position),
      propose(to, random) {
        if (random.uniform() < 0.5) return -Infinity;
        const factor = from[0] > 0 ? 2 : 0.5;
        to.set([-factor * from[0], from[1]]);
        return Math.log(factor);
      },
    },
  };
  const isLow = (x) => Number(x[0] < 0);
  expectMean(trace(run(target, { warmup: 300, jumping: true }, 2000), isLow), 0.25);
  for (const chain of run(target, { warmup: 300 }, 200)) expect(new Set(trace([chain], isLow)).size).toBe(1);
});
