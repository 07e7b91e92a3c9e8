import { toPoints, type Points } from "./arguments";
import type { MixtureDistribution } from "./distribution";
import { componentsOf, meanOf } from "./mixtures";

/** Draws as named columns, made a row at a time so that they can be streamed. */
export interface DrawsTable {
  /** `.chain`, `.iteration` and `.draw`, counted from 1, then the variables, indexed as in `atom[1]`. */
  readonly columns: readonly string[];
  readonly chains: number;
  /** Rows in all. They run chain after chain, with equally many from each. */
  readonly length: number;
  /** One value for each column. `index` counts from 0. */
  row(index: number): number[];
}

export interface DrawsTableOptions {
  /** Adds `density[1]`, …: each draw's density at these points. */
  readonly density?: Points;
}

interface Layout extends DrawsTableOptions {
  readonly chains: number;
  readonly withDepth: boolean;
  /** Further columns, with one value a draw. */
  readonly variables: readonly { readonly name: string; readonly values: ArrayLike<number> }[];
}

function indexed(name: string, length: number): string[] {
  return Array.from({ length }, (_, i) => `${name}[${i + 1}]`);
}

/** In each row Σ atom·weight + Σ pile·pileWeight is the mean. A shallow draw is padded with zero weights. */
export function drawsTable(
  distribution: MixtureDistribution,
  { chains, withDepth, variables, density = [] }: Layout,
): DrawsTable {
  const { mixtures, length } = distribution;
  const points = toPoints(density);
  const densityOf = distribution.densityOfDraws(points);
  const perChain = length / chains;
  return {
    columns: [".chain", ".iteration", ".draw", "mean"].concat(
      variables.map(({ name }) => name),
      withDepth ? ["depth"] : [],
      ...["atom", "weight", "dispersion"].map((name) => indexed(name, mixtures.draws.components)),
      ...["pile", "pileWeight"].map((name) => indexed(name, mixtures.piles.length)),
      indexed("density", points.length),
    ),
    chains,
    length,
    row(index) {
      const draw = distribution.draw(index);
      const { atoms, weights, dispersions } = componentsOf(mixtures, index);
      return [
        Math.floor(index / perChain) + 1,
        (index % perChain) + 1,
        index + 1,
        meanOf(mixtures, index),
      ].concat(
        variables.map(({ values }) => values[index]),
        withDepth ? [draw.depth] : [],
        atoms,
        weights,
        dispersions,
        mixtures.piles,
        draw.piles.map(({ probability }) => probability),
        Array.from(densityOf(index)),
      );
    },
  };
}
