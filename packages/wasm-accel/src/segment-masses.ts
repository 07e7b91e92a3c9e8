import type { Exponents } from "./log-mixture";
import type { Workspace } from "./workspace";

/** A panel's layout, as `assembly/segments.ts` reads it, in doubles. */
const PANEL_DOUBLES = 28;
const [BOUNDS, LINKS, BEND] = [24, 26, 27];
/** Half-distances, in widths, of the ends, the two-point Gauss nodes, and the inner and outer four-point ones. */
const OFFSETS = [0.5, 0.28867513459481287, 0.16999052179242813, 0.4305681557970263];

/** A stretch of the variable of integration η. A list of panels holds one binary tree after another, in preorder. */
export interface Panel {
  readonly from: number;
  readonly to: number;
  /** The means θ that it holds: (lower, upper]. */
  readonly lower: number;
  readonly upper: number;
  readonly segment: number;
  /** The number of panels in its subtree, itself included. */
  readonly size: number;
}

export interface SegmentGrid {
  readonly panels: readonly Panel[];
  readonly segments: number;
  /** The distance in η over which the statistics stop being quadratic, or Infinity. */
  readonly bendLength: number;
  /** t₁, t₂ and log dx/dη at η. */
  pointAt(eta: number): readonly [number, number, number];
}

export interface SegmentMasses {
  /** The mixture's mass in each segment, written by `forward`. */
  readonly mass: Float64Array;
  /** A function's derivatives in `mass`, read by `backward`. */
  readonly slope: Float64Array;
  /** Written by `backward`: its derivatives in each log weight, and in b and c at a fixed weight. */
  readonly share: Float64Array;
  readonly byFirst: Float64Array;
  readonly bySecond: Float64Array;
  forward(): void;
  backward(): void;
}

/** Workspace bytes that {@link segmentMasses} takes. */
export const segmentMassesBytes = ({ panels, segments }: SegmentGrid, components: number): number =>
  8 * (PANEL_DOUBLES * panels.length + (3 * components + 2) * (segments + 1) + 4 * (components + 1));

/**
 * The mass that Σ_l exp(a_l + b_l·t₁ + c_l·t₂) gives each segment, by Gauss–Legendre quadrature. Each component
 * descends the panels' trees as far as its own width needs, and is scaled to a total of `weight`, so that one
 * narrower than the finest panel still counts in full. Components must be unimodal, with the mode near `mean`.
 *
 * @param tolerance The relative error aimed at in the bulk of a component, from 1e-5 to 1e-4.
 */
export function segmentMasses(
  workspace: Workspace,
  components: Exponents & { readonly mean: Float64Array; readonly weight: Float64Array },
  grid: SegmentGrid,
  tolerance: number,
): SegmentMasses {
  const panelCount = grid.panels.length;
  const table = workspace.allocate(panelCount * PANEL_DOUBLES);
  writePanels(table, grid);
  const count = components.a.length;
  const segments = grid.segments + (grid.segments % 2);
  const [mass, slope] = [workspace.allocate(grid.segments), workspace.allocate(grid.segments)];
  const [share, byFirst, bySecond] = [count, count, count].map((length) => workspace.allocate(length));
  const [panels, a, b, c, mean, weight, moments, scales, masses, slopes, shares, firsts, seconds] = [
    table,
    components.a,
    components.b,
    components.c,
    components.mean,
    components.weight,
    workspace.allocate(3 * segments * count),
    workspace.allocate(count),
    mass,
    slope,
    share,
    byFirst,
    bySecond,
  ].map((array) => workspace.address(array));
  // An n-point rule errs by the n-th power of a panel's roughness.
  const [smooth, rough] = [150 * tolerance ** (1 / 2), 260 * tolerance ** (1 / 4)];
  const { segmentMasses: integrate, segmentGradient: differentiate } = workspace.loops;
  return {
    mass,
    slope,
    share,
    byFirst,
    bySecond,
    forward: () =>
      integrate(
        panels,
        panelCount,
        a,
        b,
        c,
        mean,
        weight,
        count,
        moments,
        scales,
        masses,
        segments,
        smooth,
        rough,
      ),
    backward: () => differentiate(moments, scales, weight, count, slopes, segments, shares, firsts, seconds),
  };
}

function writePanels(table: Float64Array, { panels, pointAt, bendLength }: SegmentGrid): void {
  const integers = new Int32Array(table.buffer, table.byteOffset, 2 * table.length);
  panels.forEach(({ from, to, lower, upper, segment, size }, index) => {
    const start = index * PANEL_DOUBLES;
    const logWidth = Math.log(to - from);
    for (let point = 0; point < 2 * OFFSETS.length; point++) {
      const side = point % 2;
      const offset = (2 * side - 1) * OFFSETS[point >> 1];
      const [t1, t2, logJacobian] = pointAt(from + (0.5 + offset) * (to - from));
      const at = start + 6 * (point >> 1) + side;
      table[at] = t1;
      table[at + 2] = t2;
      table[at + 4] = logJacobian + logWidth;
    }
    // A normal's log density sags by h²/6σ² between the ends and the two-point nodes.
    table[start + BEND] = 24 * (1 + ((to - from) / bendLength) ** 2);
    table.set([lower, upper], start + BOUNDS);
    integers.set([8 * PANEL_DOUBLES * size, segment], 2 * (start + LINKS));
  });
}
