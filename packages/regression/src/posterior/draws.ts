import { MixtureDistribution, type Mixtures, type Table, mixtureDraws } from "@dsba/fit";
import { normalKernel } from "@dsba/kernels";
import { NormalMixture, type Workspace, allocateNormals } from "@dsba/wasm-accel";
import { INTERCEPT } from "../data/design";
import type { RegressionProblem } from "../model/problem";
import type { RegressionRecord } from "../record";
import { variableName } from "../sampling/variables";

function centredMixtures({ units }: RegressionProblem, table: Table): Mixtures {
  return {
    kernel: normalKernel,
    units: { origin: 0, scale: units.scale },
    draws: mixtureDraws(table),
    piles: [],
    fixedMean: 0,
  };
}

/** The errors or effects. In a meta-analysis they are moved to have the pooled effect as their mean. */
export function distributionOf(problem: RegressionProblem, table: Table): MixtureDistribution {
  const mixtures = centredMixtures(problem, table);
  if (problem.kind !== "meta-analysis" || problem.data.names[0] !== INTERCEPT)
    return new MixtureDistribution(mixtures);
  const { draws, units } = mixtures;
  const [origin] = problem.guess.coefficients;
  const mean = table.monitored[INTERCEPT].map((pooled) => (pooled - origin) / units.scale);
  const atom = draws.atom.map((value, at) => value + mean[Math.floor(at / draws.components)]);
  return new MixtureDistribution({
    ...mixtures,
    units: { ...units, origin },
    draws: { ...draws, atom, mean },
    fixedMean: undefined,
  });
}

/** A record's draws, one at a time. */
export class RegressionDraws {
  readonly length: number;
  readonly problem: RegressionProblem;
  readonly table: Table;
  /** The errors or effects, with mean 0. */
  readonly mixtures: Mixtures;
  /** Each coefficient's draws. */
  readonly coefficients: readonly Float64Array[];

  constructor({ problem, columns, run }: RegressionRecord) {
    const monitored = Object.fromEntries(run.monitored.map(({ name, values }) => [name, values]));
    this.length = run.chains * run.draws;
    this.problem = problem;
    this.table = { rows: this.length, monitored, columns };
    this.mixtures = centredMixtures(problem, this.table);
    this.coefficients = problem.data.names.map((name) => monitored[variableName(name)]);
  }

  coefficientsAt(draw: number): number[] {
    return this.coefficients.map((values) => values[draw]);
  }

  /** The sd within a group, or 1 where the model has none. */
  residualSdAt(draw: number): number {
    return this.problem.model.residualSd === undefined ? 1 : this.table.monitored.residualSd[draw];
  }

  /** Components for the vector loops, and the function that sets them to a draw's. */
  bind(workspace: Workspace): { normals: NormalMixture; load: (draw: number) => void } {
    const { atom, weight, dispersion, components: count } = this.mixtures.draws;
    const components = allocateNormals(workspace, count);
    const { logWeight, mean, precision, logPrecision } = components;
    const [takeLogWeights, takeLogPrecisions] = [
      workspace.log(logWeight, logWeight),
      workspace.log(precision, logPrecision),
    ];
    const load = (draw: number) => {
      for (let l = 0, at = draw * count; l < count; l++, at++) {
        logWeight[l] = weight[at];
        mean[l] = atom[at];
        precision[l] = 1 / dispersion[at];
      }
      takeLogWeights();
      takeLogPrecisions();
    };
    return { normals: new NormalMixture(workspace, components), load };
  }
}
