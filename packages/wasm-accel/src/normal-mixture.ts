import type { Differentiated, LinearMap } from "./linear-map";
import { storeRecord, storeValues, storeWords } from "./records";
import type { Workspace } from "./workspace";

/** In the order that `assembly/normals.ts` reads them. */
const COMPONENT_ARRAYS = [
  "logWeight",
  "mean",
  "precision",
  "logPrecision",
  "gradientLogWeight",
  "gradientMean",
  "gradientLogPrecision",
] as const;

/** An even number of normal components, in a workspace. The loops add to the three gradients. */
export type NormalComponents = Readonly<Record<(typeof COMPONENT_ARRAYS)[number], Float64Array>>;

export function allocateNormals(workspace: Workspace, count: number): NormalComponents {
  return Object.fromEntries(
    COMPONENT_ARRAYS.map((name) => [name, workspace.allocate(count)]),
  ) as NormalComponents;
}

/** Binomial or Poisson counts, group after group. */
export interface GroupCounts {
  /** Each group's first row, then the number of rows. */
  readonly start: Int32Array;
  readonly events: Float64Array;
  /** Absent for Poisson counts. */
  readonly trials?: Float64Array;
  /** Each row's log odds or log rate when its group's effect equals its estimate. */
  readonly predictor: Differentiated;
}

/** One entry a group. The caller sets the first three; `evaluate` sets the rest and returns the sum of `value`. */
export interface GroupLikelihood {
  readonly variance: Float64Array;
  /** A standard normal and a uniform variate, which together give the `effect`. */
  readonly deviate: Float64Array;
  readonly choice: Float64Array;
  readonly value: Float64Array;
  /** Only without counts. */
  readonly gradientVariance: Float64Array;
  readonly gradientDeviate: Float64Array;
  readonly effect: Float64Array;
  evaluate(withEffects: boolean): number;
}

const HALF_LOG_TWO_PI = 0.5 * Math.log(2 * Math.PI);

/** The likelihoods of a normal mixture whose data move with other parameters. It takes 128 bytes a component. */
export class NormalMixture {
  private readonly record: number;

  constructor(
    private readonly workspace: Workspace,
    readonly components: NormalComponents,
  ) {
    const { length } = components.mean;
    const arrays = COMPONENT_ARRAYS.map((name) => components[name]);
    this.record = storeRecord(workspace, [length, ...arrays, workspace.allocate(16 * length)]);
  }

  /**
   * Returns the function that writes the gradients of Σ log f(residual), and returns that sum if asked. Each
   * residual is spread with variance `spread`, as in a cell. Exponentials are in single precision: the error in a
   * row's term is near 1e-7·(1 + z²), z being its distance from 0 in sds of the components that explain it.
   * With `weight`, which is padded like the map, each row's derivatives are multiplied by its entry.
   */
  residuals(map: LinearMap, spread: number, weight?: Float64Array): (withValue: boolean) => number {
    const { workspace, record } = this;
    const { rows } = map;
    const [residual, slope] = [workspace.address(map.value), workspace.address(map.gradient)];
    const weights = weight ? workspace.address(weight) : 0;
    const loop = workspace.loops.residualLikelihood;
    return (withValue) =>
      loop(record, residual, weights, slope, rows, spread, withValue ? 1 : 0) - rows * HALF_LOG_TWO_PI;
  }

  /** The same sum, leaving the components' gradients alone. */
  residualSum(map: LinearMap, spread: number): () => number {
    const spare = this.workspace.allocate(this.components.mean.length);
    const gradients = { gradientLogWeight: spare, gradientMean: spare, gradientLogPrecision: spare };
    const evaluate = new NormalMixture(this.workspace, { ...this.components, ...gradients }).residuals(
      map,
      spread,
    );
    return () => evaluate(true);
  }

  /**
   * `evaluate` sets each row's `value` to log P(lower < location + X ≤ upper), writes the gradients, and returns the
   * values' sum, in double precision. One end may be infinite. It takes 24 bytes a row.
   */
  intervals(location: Differentiated, lower: Float64Array, upper: Float64Array) {
    const { workspace, record } = this;
    const rows = lower.length;
    const arrays = {
      lower: storeValues(workspace, lower),
      upper: storeValues(workspace, upper),
      value: workspace.allocate(rows),
    };
    const [from, to, at, result, slope] = [
      arrays.lower,
      arrays.upper,
      location.value,
      arrays.value,
      location.gradient,
    ].map((array) => workspace.address(array));
    const loop = workspace.loops.intervalLikelihood;
    return { ...arrays, evaluate: () => loop(record, from, to, at, result, slope, rows) };
  }

  /**
   * The likelihood of `count` groups, each with an estimate of its effect whose error is normal, in double precision.
   * With `counts`, the estimates need only be rough: each value is then the log of an unbiased estimate, from the
   * group's deviate, of its counts' likelihood without their constant factors. It takes 56 bytes a group, and for
   * counts 24 a row and, if binomial, 8 for each component and row of the largest group.
   */
  groups(estimate: Differentiated, count: number, counts?: GroupCounts): GroupLikelihood {
    const { workspace, record } = this;
    const [variance, deviate, choice, value, gradientVariance, gradientDeviate, effect] = Array.from(
      { length: 7 },
      () => workspace.allocate(count),
    );
    const groups = storeRecord(workspace, [
      count,
      estimate.value,
      variance,
      deviate,
      choice,
      value,
      estimate.gradient,
      gradientVariance,
      gradientDeviate,
      effect,
    ]);
    const rows = counts ? this.storeCounts(counts) : 0;
    const loop = workspace.loops.groupLikelihood;
    const evaluate = (withEffects: boolean) => loop(record, groups, rows, withEffects ? 1 : 0);
    return { variance, deviate, choice, value, gradientVariance, gradientDeviate, effect, evaluate };
  }

  private storeCounts({ start, events, trials, predictor }: GroupCounts): number {
    const { workspace } = this;
    const largest = start.reduce((most, first, group) => Math.max(most, first - (start[group - 1] ?? 0)), 0);
    return storeRecord(workspace, [
      trials ? 1 : 0,
      storeWords(workspace, start),
      storeValues(workspace, events),
      storeValues(workspace, trials ?? [], events.length),
      predictor.value,
      predictor.gradient,
      workspace.allocate(events.length),
      workspace.allocate(trials ? largest * this.components.mean.length : 0),
    ]);
  }
}
