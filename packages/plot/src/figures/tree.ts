import { summarise, thin, type Draw, type MixtureDistribution } from "@dsba/fit";
import * as Plot from "@observablehq/plot";
import { extent, type Chart } from "../drawing/chart";
import type { View } from "../options";
import type { Series } from "../sample/value-axis";
import { valueAxis } from "../sample/value-axis";
import { percentText } from "../wording";

const TREE_DRAWS = 1000;
const DEEPEST_SHOWN = 6;
/** Below this level, neighbours' intervals would run into each other. */
const DEEPEST_INTERVALS = 1;

/** A draw's barycenters and their masses in heap order: each node is the weighted mean of its two children. */
function treeOf({ atoms, weights, depth }: Draw): { position: Float64Array; mass: Float64Array } {
  const leaves = 2 ** depth;
  const [position, mass] = [new Float64Array(2 * leaves), new Float64Array(2 * leaves)];
  let leaf = leaves - 1;
  atoms.forEach((atom, i) => {
    // The general variant lists an atom once for each dispersion.
    if (atom !== atoms[i - 1] || atoms.length === leaves) position[++leaf] = atom;
    mass[leaf] += weights[i];
  });
  for (let node = leaves - 1; node > 0; node--) {
    const [left, right] = [2 * node, 2 * node + 1];
    mass[node] = mass[left] + mass[right];
    position[node] =
      mass[node] > 0
        ? (mass[left] * position[left] + mass[right] * position[right]) / mass[node]
        : position[left];
  }
  return { position, mass };
}

function commonestDepth({ mixtures }: MixtureDistribution): number {
  const counts: number[] = [];
  for (const depth of mixtures.draws.depth) counts[depth] = (counts[depth] ?? 0) + 1;
  return counts.indexOf(Math.max(...counts.filter(Boolean)));
}

/** The median position and mean mass of each barycenter, over the draws of the most probable depth. */
export function treeChart(series: Series, view: View): Chart {
  const { distribution } = series;
  const { theme, level, width } = view;
  const depth = commonestDepth(distribution);
  const matching = [...distribution.mixtures.draws.depth.entries()].filter(([, n]) => n === depth);
  const trees = Array.from(thin(matching.length, TREE_DRAWS), (k) =>
    treeOf(distribution.draw(matching[k][0])),
  );
  const shown = Math.min(depth, DEEPEST_SHOWN);
  const nodes = Array.from({ length: 2 ** (shown + 1) - 1 }, (_, i) => ({
    ...summarise(
      Float64Array.from(trees, ({ position }) => position[i + 1]),
      level,
      "median",
    ),
    mass: trees.reduce((sum, { mass }) => sum + mass[i + 1], 0) / trees.length,
    row: Math.floor(Math.log2(i + 1)),
  }));
  const edges = nodes
    .slice(1)
    .map((node, i) => ({ ...node, from: nodes[i >> 1].estimate, fromRow: node.row - 1 }));

  const axis = valueAxis([series], view);
  const positions = nodes.map(({ estimate }) => estimate);
  const [from, to] = axis.log ? extent(positions.map(Math.log), 0.05).map(Math.exp) : extent(positions, 0.05);
  // A fixed root varies by rounding error alone.
  const uncertain = nodes.filter(
    ({ row, lower, upper }) => row <= DEEPEST_INTERVALS && upper - lower > 1e-6 * (to - from),
  );
  const [colour] = theme.series;
  const size = Math.min(1, width / 600);
  const rowName = (row: number) => (row === 0 ? "mean" : row === depth ? "atoms" : `level ${row + 1}`);
  const marks = [
    Plot.link(edges, {
      ...{
        x1: "from",
        y1: "fromRow",
        x2: "estimate",
        y2: "row",
        curve: "bump-y",
        stroke: colour,
        strokeOpacity: 0.35,
      },
      strokeWidth: ({ mass }) => 0.7 + 14 * size * mass,
    }),
    Plot.dot(nodes, {
      ...{ x: "estimate", y: "row", stroke: theme.background, strokeWidth: 1 },
      r: ({ mass }) => Math.max(1.8, 13 * size * Math.sqrt(mass)),
      fill: ({ row }) => (row === depth ? theme.accent : colour),
    }),
    Plot.ruleY(uncertain, {
      y: "row",
      x1: ({ lower }) => Math.max(lower, from),
      x2: ({ upper }) => Math.min(upper, to),
      stroke: theme.text,
      strokeWidth: 1.2,
      marker: "tick",
    }),
  ];
  const ticks = new Map(Array.from({ length: shown + 1 }, (_, row) => [row, rowName(row)]));
  return {
    title: "Barycenter tree",
    legend: [
      { label: "Barycenter", shape: "dot", colour },
      ...(shown === depth ? [{ label: "Atom", shape: "dot", colour: theme.accent } as const] : []),
      { label: `${percentText(level)} interval (top levels)`, shape: "line", colour: theme.text },
    ],
    panels: [
      {
        x: { ...axis, domain: view.range ?? [from, to] },
        y: { domain: [shown + 0.35, -0.35], ticks },
        marks,
        height: 56 * shown + 50,
      },
    ],
    notes: [
      "Each node stands at its median across draws, and its area is its mean probability.",
      ...(matching.length < distribution.length
        ? [`The draws are those of the most probable depth, ${depth}.`]
        : []),
      ...(shown < depth ? [`The tree goes on for ${depth - shown} more of its ${depth + 1} levels.`] : []),
      ...(distribution.mixtures.piles.length > 0
        ? ["Point masses are not part of the tree, so its root is the mean of the rest."]
        : []),
    ],
  };
}
