import type { Target } from "@dsba/mcmc";
import { CELLS_PER_BLOCK, Workspace, cellLikelihood, cellLikelihoodBytes } from "@dsba/wasm-accel";
import { type CensoredTerm, planCensored } from "./censored";
import { BYTES_PER_COMPONENT } from "./components";
import { Mixture, componentCount } from "./mixture";
import type { Cells, MixtureData, MixtureModel } from "./model";

/** The posterior of a mixture's coordinates given cells, censored observations and piles, in standard units. */
export class MixturePosterior implements Target {
  readonly dimension: number;
  readonly mixture: Mixture;
  logLikelihood = 0;

  private readonly cellTerm: (withValue: boolean) => number;
  private readonly guideTerm: ((withValue: boolean) => number) | undefined;
  private readonly censoredTerm: CensoredTerm | undefined;
  /** Each pile's count, then that of the cells. */
  private readonly partCounts: Float64Array;

  /** @param guide Stands for the cells in every gradient; see `guidePoints`. */
  constructor(model: MixtureModel, data: MixtureData, guide?: Cells) {
    const { cells, piles } = data;
    const censored = planCensored(model, data);
    const starts = blockStarts(cells);
    const guideStarts = guide ? blockStarts(guide) : [];
    const count = componentCount(model);
    const workspace = new Workspace(
      BYTES_PER_COMPONENT * (count + piles.count.length) +
        cellLikelihoodBytes(starts.length, count) +
        cellLikelihoodBytes(guideStarts.length, count) +
        (censored?.bytes ?? 0),
    );
    this.mixture = new Mixture(model, piles, workspace);
    this.dimension = this.mixture.dimension;
    this.cellTerm = cellLikelihood(workspace, this.mixture.components, cells, starts);
    this.guideTerm = guide && cellLikelihood(workspace, this.mixture.components, guide, guideStarts);
    this.censoredTerm = censored?.bind(this.mixture, workspace);
    this.partCounts = Float64Array.of(
      ...piles.count,
      cells.count.reduce((sum, n) => sum + n, 0),
    );
    this.mixture.root.gradientLogWeight.set(this.partCounts);
  }

  logDensity(position: Float64Array, gradient: Float64Array, power: number): number {
    const { mixture, partCounts } = this;
    if (!mixture.forward(position)) {
      gradient.fill(NaN);
      return -Infinity;
    }
    this.logLikelihood = this.cellTerm(true);
    this.guideTerm?.(false);
    for (let j = 0; j < partCounts.length; j++)
      this.logLikelihood += partCounts[j] * Math.log(mixture.root.weight[j]);
    if (this.censoredTerm) {
      this.addCensoredGradient(this.censoredTerm);
      this.logLikelihood += this.censoredTerm.value();
    }
    mixture.backward(gradient, power);
    return mixture.logPrior() + power * this.logLikelihood;
  }

  gradient(position: Float64Array, gradient: Float64Array, power: number): void {
    if (!this.mixture.forward(position)) return void gradient.fill(NaN);
    (this.guideTerm ?? this.cellTerm)(false);
    if (this.censoredTerm) this.addCensoredGradient(this.censoredTerm);
    this.mixture.backward(gradient, power);
  }

  private addCensoredGradient(term: CensoredTerm): void {
    this.mixture.root.gradientLogWeight.set(this.partCounts);
    term.addGradient();
  }
}

/** Full blocks, broken where one would be too wide for single precision, as a far tail's can be. */
function blockStarts({ position }: Cells): number[] {
  const starts: number[] = [];
  for (let cell = 0, start = -Infinity; cell < position.length; cell++) {
    if (
      cell - start >= CELLS_PER_BLOCK ||
      position[cell] - position[start] >
        Math.max(8, 2 * Math.min(Math.abs(position[start]), Math.abs(position[cell])))
    ) {
      starts.push((start = cell));
    }
  }
  return starts;
}
