import { dsbaPrior } from "@dsba/dsba-prior";
import { links } from "@dsba/kernels";
import { StandardLaw, type MixtureDraws, type MixtureModel, type Piles } from "@dsba/location-scale";
import type { Random } from "@dsba/random";
import { leafWeights } from "@dsba/sba-core";
import { isWithinReach } from "../model/reach";

/**
 * Draws again the arrays whose roots lie far out in the base law. The vector loops work with the base law's cdf, which
 * underflows when the root is hundreds of scales out, as it is beside a far outlier or under a wide law for the
 * mean. `dsbaPrior` works with logarithms. Given the root, an array is independent of the rest of its draw, so
 * drawing it again leaves the prior as it is.
 */
export function redrawFarArrays(
  draws: MixtureDraws,
  { base: given, kernel, units, depth, concentration }: MixtureModel,
  { position }: Piles,
  random: Random,
): void {
  const base = new StandardLaw(given, kernel.support, units);
  const { law, shift, factor } = base;
  const { inverse } = links[base.onLink ? kernel.support : "real"];
  const { components } = draws;
  const atomCount = 2 ** depth;
  const perAtom = components / atomCount;
  const mass = new Float64Array(2 * atomCount);
  for (let index = 0; index < draws.length; index++) {
    const piled = draws.pileWeight.subarray(index * position.length, (index + 1) * position.length);
    const root =
      piled.reduce((rest, weight, j) => rest - weight * position[j], draws.mean[index]) /
      piled.reduce((rest, weight) => rest - weight, 1);
    if (isWithinReach(base, root)) continue;

    // A monotone map of the nodes is the array of the mapped law, so they are drawn on the law's own scale.
    const mean = shift + factor * base.toLink(root);
    const drawn = dsbaPrior({ mean, base: law, depth, support: law }).draw(random).nodes;
    const nodes = drawn.map((node) => inverse((node - shift) / factor));
    if (factor < 0) for (let row = 1; row < nodes.length; row *= 2) nodes.subarray(row, 2 * row).reverse();
    leafWeights(nodes, depth, mass);
    for (let l = 0, at = index * components; l < atomCount; l++) {
      for (const share of dirichlet(perAtom, concentration, random)) {
        draws.atom[at] = nodes[atomCount + l];
        draws.weight[at++] = share * mass[atomCount + l];
      }
    }
  }
}

function dirichlet(length: number, concentration: number, random: Random): number[] {
  const logs = Array.from({ length }, () => random.logGamma(concentration));
  const top = Math.max(...logs);
  const total = logs.reduce((sum, log) => sum + Math.exp(log - top), 0);
  return logs.map((log) => Math.exp(log - top) / total);
}
