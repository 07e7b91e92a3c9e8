import { unconstrain } from "@dsba/dsba-prior";
import type { Random } from "@dsba/random";
import { InputError, barycenterArray, discrete } from "@dsba/sba-core";
import { Workspace } from "@dsba/wasm-accel";
import { BYTES_PER_COMPONENT } from "./components";
import { allocateDraws, storeDraw } from "./draws";
import { Mixture, componentCount } from "./mixture";
import type { Cells, MixtureDraws, MixtureModel, Piles } from "./model";

/** Values that stand for the data, ascending, with their counts. */
export type Sketch = Pick<Cells, "position" | "count">;

const JITTER = 0.5;
const LARGEST_START = 12;

/** Writes a start for a chain: the data's own array, jittered, with components about half as wide as the data. */
export function startFromData(
  mixture: Mixture,
  sketch: Sketch,
  random: Random,
  position: Float64Array,
): void {
  if (sketch.count.length === 0) return drawFromPrior(mixture, random, position);
  const { array, base, model } = mixture;
  const { nodes } = barycenterArray(discrete(sketch.position, sketch.count), { depth: model.depth });
  position.set(unconstrain({ nodes }, base));

  const total = sketch.count.reduce((sum, n) => sum + n, 0);
  const spread = (nodes[3] - nodes[2]) / 2;
  const precision = model.kernel.law(nodes[1], 1).variance / (0.5 * spread) ** 2;
  mixture.dispersions.start(precision < Infinity ? Math.log(precision) : 0, position);
  mixture.dispersions.bounds?.invert(position);
  position.fill(0, mixture.firstShare, mixture.firstShare + mixture.shareCount);
  for (let i = 0; i < mixture.firstShare + mixture.shareCount; i++) {
    const limit = i < array.dimension ? LARGEST_START : Infinity;
    position[i] =
      (Number.isFinite(position[i]) ? Math.min(Math.max(position[i], -limit), limit) : 0) +
      JITTER * random.normal();
  }

  for (let attempt = 0; attempt < 100; attempt++) {
    mixture.root.start(nodes[1], total, attempt, position);
    if (mixture.forward(position)) return;
  }
  drawFromPrior(mixture, random, position);
}

/** Writes the coordinates of a draw from the prior, and leaves the mixture at it. */
export function drawFromPrior(mixture: Mixture, random: Random, position: Float64Array): void {
  for (let i = 0; i < mixture.array.dimension; i++)
    position[i] = Math.log(random.exponential() / random.exponential());
  mixture.dispersions.draw(random, position);
  mixture.dispersions.bounds?.invert(position);
  for (let i = 0; i < mixture.shareCount; i++)
    position[mixture.firstShare + i] = random.logGamma(mixture.model.concentration);
  for (let attempt = 0; attempt < 100_000; attempt++) {
    mixture.root.draw(random, position);
    if (mixture.forward(position)) return;
  }
  throw new InputError(
    "the base law gives no mass around the mean; choose a base law whose support contains it",
    "base",
  );
}

/** Independent draws from a mixture's prior. */
export function priorDraws(model: MixtureModel, piles: Piles, length: number, random: Random): MixtureDraws {
  const mixture = new Mixture(
    model,
    piles,
    new Workspace(BYTES_PER_COMPONENT * (componentCount(model) + piles.count.length)),
  );
  const position = new Float64Array(mixture.dimension);
  const draws = allocateDraws(length, componentCount(model), piles.count.length);
  for (let index = 0; index < length; index++) {
    drawFromPrior(mixture, random, position);
    storeDraw(mixture, draws, index);
  }
  return draws;
}
