import { type SegmentGrid, type Workspace, segmentMasses } from "@dsba/wasm-accel";
import { expectedStatistics } from "./censored-expectations";
import type { SegmentRuns } from "./censored-rows";
import { SMALLEST_DIFFERENCE, pileProbability } from "./censored-value";
import type { Mixture } from "./mixture";

/** An interval less probable than this lies ten sds out, where the quadrature stops. */
const FAR_TAIL = 1e-24;

/** A relative error ε in the masses moves the log-likelihood by about ε·√N over the posterior. */
const toleranceFor = (observations: number): number =>
  Math.min(Math.max(0.01 / Math.sqrt(observations), 1e-5), 1e-4);

/**
 * Returns the function that adds the censored term's derivatives to the mixture's `gradientA`, `gradientB`,
 * `gradientC` and `root.gradientLogWeight`. They come from quadrature, so they need no derivative of a cdf and
 * serve any kernel. They are a fixed function of the position, and the Metropolis step corrects for their error.
 */
export function censoredGradient(
  mixture: Mixture,
  { cuts, start, end, count, piles }: SegmentRuns,
  grid: SegmentGrid,
  workspace: Workspace,
): () => void {
  const { components, weight, root, model } = mixture;
  const { gradientA, gradientB, gradientC } = components;
  const tolerance = toleranceFor(count.reduce((sum, n) => sum + n, 0));
  const quadrature = segmentMasses(workspace, { ...components, weight }, grid, tolerance);
  const { mass, slope, share, byFirst, bySecond } = quadrature;
  const expected = expectedStatistics(model.kernel, components, workspace);
  const addFarTail = farTailGradient(mixture, cuts);
  const below = new Float64Array(cuts.length);
  const slopeSteps = new Float64Array(cuts.length);
  const restIndex = root.weight.length - 1;

  // With p = rest·mass + Σπ for a row, each of its segments has the slope n·rest/p.
  const writeSlopes = () => {
    const rest = root.weight[restIndex];
    let restCount = 0;
    for (let i = 0; i < count.length; i++) {
      const from = start[i];
      const to = end[i];
      let inside = below[to] - below[from];
      const small = inside < SMALLEST_DIFFERENCE;
      if (small) {
        inside = 0;
        for (let s = from; s < to; s++) inside += mass[s];
      }
      const piled = restIndex > 0 ? pileProbability(piles[i], root.weight) : 0;
      if (inside < FAR_TAIL && piled === 0) {
        addFarTail(from, to, count[i]);
        restCount += count[i];
        continue;
      }
      const perProbability = count[i] / (rest * inside + piled);
      const rowSlope = rest * perProbability;
      restCount += rowSlope * inside;
      if (piled > 0) for (const j of piles[i]) root.gradientLogWeight[j] += perProbability * root.weight[j];
      if (small) {
        for (let s = from; s < to; s++) slope[s] += rowSlope;
      } else {
        slopeSteps[from] += rowSlope;
        slopeSteps[to] -= rowSlope;
      }
    }
    root.gradientLogWeight[restIndex] += restCount;
    for (let s = 0, running = 0; s < slope.length; s++) slope[s] += running += slopeSteps[s];
  };

  return () => {
    quadrature.forward();
    for (let s = 0; s < mass.length; s++) {
      below[s + 1] = below[s] + mass[s];
      slope[s] = slopeSteps[s] = 0;
    }
    writeSlopes();
    quadrature.backward();
    // The kernel's `backward` takes R·E t off again, so the quadrature's error in E t exerts no force.
    expected.update();
    for (let l = 0; l < share.length; l++) {
      gradientA[l] += share[l];
      gradientB[l] += byFirst[l] + share[l] * expected.first[l];
      gradientC[l] += bySecond[l] + share[l] * expected.second[l];
    }
  };
}

/** Far out, an interval's mass lies against its ends, so it pulls as an exact value there would, to within 2%. */
function farTailGradient({ components, model }: Mixture, cuts: Float64Array) {
  const { a, b, c, gradientA, gradientB, gradientC } = components;
  const statistics = Array.from(cuts, (x) => (Number.isFinite(x) ? [model.kernel.statistics(x)] : []));
  return (from: number, to: number, count: number): void => {
    const ends = [...statistics[from], ...statistics[to]];
    const exponents = ends.map(([t1, t2]) => Array.from(a, (level, l) => level + b[l] * t1 + c[l] * t2));
    const top = Math.max(...exponents.flat());
    const total = exponents.flat().reduce((sum, exponent) => sum + Math.exp(exponent - top), 0);
    ends.forEach(([t1, t2], side) => {
      for (let l = 0; l < a.length; l++) {
        const responsibility = (count * Math.exp(exponents[side][l] - top)) / total;
        gradientA[l] += responsibility;
        gradientB[l] += responsibility * t1;
        gradientC[l] += responsibility * t2;
      }
    });
  };
}
