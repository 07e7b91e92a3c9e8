import { DIRECTIONS, type Point, type Tuning } from "./samplers/sampler";

/**
 * The acceptance aimed at falls by `RELAXATION` for each doubling of a trajectory's steps past `FEW_STEPS`. A wall, or
 * rounding noise, rejects trajectories whatever their step, and a high aim would shrink the step without end.
 */
const TARGET_ACCEPTANCE = 0.92;
const RELAXATION = 0.05;
const FEW_STEPS = 32;
const LOWEST_ACCEPTANCE = 0.6;
/** A trajectory's length, in root-mean-square sds of the scaled coordinates. */
const TRAJECTORY_LENGTH = 3;
const MOST_STEPS = 256;
const MOST_STEPS_WHILE_ANNEALING = 32;

/** Shares of the warm-up: where annealing ends, and where each window for the scales ends. */
export const ANNEALING_ENDS = 0.3;
const WINDOW_ENDS = [0.04, 0.08, 0.14, 0.22, 0.3, 0.42, 0.7];
/** The most rows that the last window keeps, for learning directions. */
const HISTORY = 150;
/** The step size that warm-up leaves is the geometric mean of those from here on. */
const AVERAGING_STARTS = 0.78;

/** What warm-up has gathered in its current window. */
export interface Adaptation {
  count: number;
  /** Running means, and sums of squares about them, of the position and then of the gradient. */
  readonly mean: Float64Array;
  readonly squares: Float64Array;
  /** Positions from the last window, each followed by its gradient, until `poolTuning` takes them or warm-up ends. */
  history: Float64Array[];
  /** The mean variance of a scaled coordinate. */
  variance: number;
  logStepSizes: number;
  averaged: number;
}

export const initialTuning = (dimension: number): Tuning => ({
  stepSize: 0.1,
  steps: 8,
  scale: new Float64Array(dimension).fill(1),
  directions: new Float64Array(DIRECTIONS * dimension),
  stretch: new Float64Array(DIRECTIONS).fill(1),
});

export const initialAdaptation = (dimension: number): Adaptation => ({
  count: 0,
  mean: new Float64Array(2 * dimension),
  squares: new Float64Array(2 * dimension),
  history: [],
  variance: 1,
  logStepSizes: 0,
  averaged: 0,
});

/** The likelihood's power: from `from`, geometrically, to 1. Chains that skip this stick in poor modes. */
export const annealedPower = (from: number, iteration: number, warmup: number): number =>
  from ** Math.max(1 - iteration / (ANNEALING_ENDS * warmup), 0);

export const endsWindow = (iteration: number, warmup: number): boolean =>
  WINDOW_ENDS.some((share) => Math.floor(share * warmup) === iteration + 1);

/** Learns from warm-up iteration number `iteration`, which ended at `point`. */
export function adapt(
  tuning: Tuning,
  adaptation: Adaptation,
  point: Point,
  acceptance: number,
  iteration: number,
  warmup: number,
): void {
  const annealing = iteration < ANNEALING_ENDS * warmup;
  adaptation.count++;
  accumulate(adaptation, point.position, 0);
  accumulate(adaptation, point.gradient, point.position.length);
  remember(adaptation, point, iteration, warmup);

  // Robbins–Monro. The gain stays high while the target itself is changing.
  const gain = annealing ? 0.6 : Math.max((adaptation.count + 1) ** -0.6, 0.02);
  const doublings = Math.max(Math.log2(stepsWanted(tuning, adaptation) / FEW_STEPS), 0);
  const aim = Math.max(TARGET_ACCEPTANCE - RELAXATION * doublings, LOWEST_ACCEPTANCE);
  tuning.stepSize = Math.min(tuning.stepSize * Math.exp(gain * (acceptance - aim)), 2);
  if (iteration >= AVERAGING_STARTS * warmup) {
    adaptation.logStepSizes += Math.log(tuning.stepSize);
    adaptation.averaged++;
    if (iteration + 1 === warmup) tuning.stepSize = Math.exp(adaptation.logStepSizes / adaptation.averaged);
  }
  if (endsWindow(iteration, warmup) && adaptation.count >= 8) rescale(tuning, adaptation);
  tuning.steps = Math.min(
    stepsWanted(tuning, adaptation),
    annealing ? MOST_STEPS_WHILE_ANNEALING : MOST_STEPS,
  );
}

const stepsWanted = ({ stepSize }: Tuning, { variance }: Adaptation) =>
  (TRAJECTORY_LENGTH * Math.sqrt(variance)) / stepSize;

function remember(
  adaptation: Adaptation,
  { position, gradient }: Point,
  iteration: number,
  warmup: number,
): void {
  const [from, to] = WINDOW_ENDS.slice(-2).map((share) => Math.floor(share * warmup));
  if (iteration + 1 === warmup) adaptation.history = [];
  if (iteration < from || iteration >= to || iteration % Math.ceil((to - from) / HISTORY) > 0) return;
  const row = new Float64Array(2 * position.length);
  row.set(position);
  row.set(gradient, position.length);
  adaptation.history.push(row);
}

/** Welford's update. */
function accumulate({ count, mean, squares }: Adaptation, values: Float64Array, offset: number): void {
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - mean[offset + i];
    mean[offset + i] += deviation / count;
    squares[offset + i] += deviation * (values[i] - mean[offset + i]);
  }
}

/**
 * Each scale becomes √(sd of the position / sd of the gradient), as in nutpie. A scaled coordinate then has
 * variance sd(position)·sd(gradient): 1 for an independent normal, and more the harder it is to cross.
 */
function rescale({ scale }: Tuning, adaptation: Adaptation): void {
  const { count, mean, squares } = adaptation;
  let variances = 0;
  for (let i = 0; i < scale.length; i++) {
    const ratio = squares[i] / squares[scale.length + i];
    if (ratio > 0 && ratio < Infinity) scale[i] = ratio ** 0.25;
    variances += Math.max(Math.sqrt(squares[i] * squares[scale.length + i]) / count, 1);
  }
  adaptation.variance = variances / scale.length;
  adaptation.count = 0;
  mean.fill(0);
  squares.fill(0);
}
