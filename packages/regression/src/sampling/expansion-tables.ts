import type { ExpansionPoint } from "../model/problem";

/** Residuals as constant + Σ_j shift_j·column_j. */
export interface Residuals {
  readonly constant: Float64Array;
  readonly columns: readonly Float64Array[];
}

/** What an expansion sums over the rows, once. A term is an εⱼ or, after those, a product εⱼεₖ with j ≤ k. */
export interface Tables {
  readonly rows: number;
  readonly means: Float64Array;
  /** The columns that are not constant. */
  readonly varying: readonly number[];
  /** Each term's coefficient in the mean of (zᵢ·ε)². */
  readonly moments: Float64Array;
  /** The nodes that have a row beside them, and W at ε = 0. */
  readonly places: Float64Array;
  readonly weight: Float64Array;
  /** For each term, node by node: its coefficient in W, and in V that of zⱼ or of zⱼzₖ. */
  readonly byTerm: readonly Float64Array[];
  readonly slopeByTerm: readonly Float64Array[];
}

/** A row's terms for all components cost about as much as this many columns. */
const COLUMNS_PER_ROW = 16;

/** The workspace bytes that an expansion takes at most. */
export const expansionBytes = (rows: number, columns: number): number =>
  16 * (rows + 32) * (columns + COLUMNS_PER_ROW);

/** The tables, unless they would cost more than half as much to read as the rows. */
export function tabulate(
  { constant, columns }: Residuals,
  { centre, step }: ExpansionPoint,
): Tables | undefined {
  const rows = constant.length;
  const means = Float64Array.from(columns, (column) => column.reduce((sum, x) => sum + x, 0) / rows);
  const varying = [...columns.keys()].filter((j) => columns[j].some((x) => x !== columns[j][0]));
  const count = varying.length;
  const terms = (count * (count + 3)) / 2;

  const inSteps = constant.map(
    (value, row) => columns.reduce((sum, column, j) => sum + column[row] * centre[j], value) / step,
  );
  const nearest = [...new Set(inSteps.map(Math.round))];
  const nodes = Float64Array.from(new Set(nearest.flatMap((node) => [node - 1, node, node + 1]))).sort();
  if (rows === 0 || 2 * nodes.length * (terms + COLUMNS_PER_ROW) > rows * (columns.length + COLUMNS_PER_ROW))
    return undefined;

  const indexOf = new Map(Array.from(nodes, (node, index) => [node, index]));
  const table = () => Array.from({ length: terms }, () => new Float64Array(nodes.length));
  const [byTerm, slopeByTerm] = [table(), table()];
  const [weight, moments, z] = [nodes.length, terms, count].map((length) => new Float64Array(length));
  inSteps.forEach((place, row) => {
    const middle = indexOf.get(Math.round(place)) ?? 0;
    const offset = place - nodes[middle];
    for (let j = 0; j < count; j++) z[j] = columns[varying[j]][row] - means[varying[j]];
    for (let side = -1; side <= 1; side++) {
      // The parabola's weight for this node, with its first derivative and half its second in the residual.
      const node = middle + side;
      const level = side === 0 ? 1 - offset * offset : (offset * (offset + side)) / 2;
      const slope = (side === 0 ? -2 * offset : offset + side / 2) / step;
      const curve = (side === 0 ? -1 : 0.5) / step / step;
      weight[node] += level;
      for (let j = 0, at = count; j < count; j++) {
        byTerm[j][node] += slope * z[j];
        slopeByTerm[j][node] += level * z[j];
        for (let k = j; k < count; k++, at++) {
          const product = z[j] * z[k];
          const both = k > j ? 2 * product : product;
          byTerm[at][node] += curve * both;
          slopeByTerm[at][node] += slope * product;
          if (side === 0) moments[at] += both / rows;
        }
      }
    }
  });
  return {
    rows,
    means,
    varying,
    moments,
    places: nodes.map((node) => node * step),
    weight,
    byTerm,
    slopeByTerm,
  };
}
