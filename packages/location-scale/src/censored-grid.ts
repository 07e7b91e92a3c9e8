import { type Kernel, links } from "@dsba/kernels";
import type { Panel, SegmentGrid } from "@dsba/wasm-accel";

/** The finest panel, as a share of the cuts' spread, and of its own distance from the nearest cut. */
const [OF_SPREAD, OF_DISTANCE] = [1 / 512, 1 / 4];
/** How far a log or logit is followed: e^±300 leaves room for statistics that are squares. */
const FARTHEST_LINK = 300;
/** Past this logit 1 − x has too few digits, so the statistics are continued as straight lines. */
const LAST_LOGIT = 20;

/**
 * Quadrature panels on the link scale, where a gamma or beta density is smooth and bounded whatever its shapes.
 * Each segment between `cuts` is halved over and over, most finely next to its ends: only there does it matter
 * where a narrow component's mass lies.
 */
export function censoredGrid(kernel: Kernel, cuts: Float64Array): SegmentGrid {
  const { link, inverse } = links[kernel.support];
  const inner = cuts.subarray(1, -1).map(link);
  const [first, last] = [inner[0] ?? 0, inner.at(-1) ?? 0];
  const trimmed = Math.floor(inner.length / 10);
  const finest = OF_SPREAD * Math.min(1, inner[inner.length - 1 - trimmed] - inner[trimmed] || 1);
  const reach = FARTHEST_LINK + (kernel.support === "real" ? 16 * Math.max(-first, last) : 0);
  const edges = [Math.min(-reach, first - 1), ...inner, Math.max(reach, last + 1)];

  const panels: Panel[] = [];
  const segments = cuts.length - 1;
  for (let segment = 0; segment < segments; segment++) {
    const [start, end] = [edges[segment], edges[segment + 1]];
    const visit = (from: number, to: number, lower: number, upper: number) => {
      const panel = { from, to, lower, upper, segment, size: 1 };
      const before = panels.push(panel);
      const distance = Math.min(
        segment > 0 ? from - start : Infinity,
        segment < segments - 1 ? end - to : Infinity,
      );
      const middle = (from + to) / 2;
      if (to - from <= Math.max(finest, OF_DISTANCE * distance) || middle <= from || middle >= to) return;
      visit(from, middle, lower, inverse(middle));
      visit(middle, to, inverse(middle), upper);
      panel.size += panels.length - before;
    };
    visit(start, end, cuts[segment], cuts[segment + 1]);
  }
  const bendLength = kernel.support === "real" ? Infinity : 1.5;
  return { panels, segments, bendLength, pointAt: (eta) => pointAt(kernel, eta) };
}

function pointAt(kernel: Kernel, eta: number): [number, number, number] {
  if (kernel.support === "unit" && eta > LAST_LOGIT) {
    const [before, [t1, t2, logSlope]] = [pointAt(kernel, LAST_LOGIT - 1), pointAt(kernel, LAST_LOGIT)];
    const beyond = eta - LAST_LOGIT;
    return [t1 + beyond * (t1 - before[0]), t2 + beyond * (t2 - before[1]), logSlope - beyond];
  }
  const { inverse, slope } = links[kernel.support];
  const x = inverse(eta);
  const [t1, t2] = kernel.statistics(x);
  return [t1, t2, Math.log(slope(x))];
}
