import { createRandom } from "@dsba/random";
import { CountGroups } from "../sampling/count-groups";
import { allocateDifferentiated, workspaceFor } from "../sampling/likelihood";
import { NormalGroups } from "../sampling/normal-groups";
import type { RegressionDraws } from "./draws";

/** Streams of the fit's seed that no chain uses. */
export const STREAMS = { effects: 2 ** 40, prediction: 2 ** 40 + 1 };

/** How many draws of every group's effect to hold at once by default: 160 MB of them, and at least 250. */
export const affordableEffectDraws = ({ problem }: RegressionDraws): number =>
  Math.max(250, Math.floor(2e7 / problem.data.groups.length));

/**
 * Every group's effect under each chosen draw, keyed by the draw. The sampler sums the components out, and with a
 * normal response the effects too, so they are drawn here from their exact conditional law.
 */
export function drawEffects(
  draws: RegressionDraws,
  chosen: Int32Array,
  seed: number,
): Map<number, Float64Array> {
  const { problem } = draws;
  const workspace = workspaceFor(problem, draws.mixtures.draws.components);
  const { normals, load } = draws.bind(workspace);
  const shift = allocateDifferentiated(workspace, problem.laws.length);
  const likelihood = new (problem.family === "normal" ? NormalGroups : CountGroups)(problem, {
    workspace,
    normals,
    shift,
  });
  const { deviate, choice, effect, evaluate } = likelihood.groups;
  const random = createRandom(seed, STREAMS.effects);
  const { length } = effect;
  return new Map(
    Array.from(chosen, (draw) => {
      load(draw);
      shift.value.set(draws.coefficientsAt(draw).map((value, j) => value - problem.guess.coefficients[j]));
      likelihood.place(draws.residualSdAt(draw));
      if (problem.family === "normal") random.fillNormal(deviate);
      else deviate.set(draws.table.columns.deviates.subarray(draw * length, (draw + 1) * length));
      for (let g = 0; g < length; g++) choice[g] = random.uniform();
      evaluate(true);
      return [draw, effect.map((value) => value * problem.units.scale)];
    }),
  );
}
