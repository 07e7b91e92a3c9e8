// eslint-disable-next-line @typescript-eslint/consistent-type-imports -- AssemblyScript has no type imports.
import { Normals } from "./normals";
import { residualLikelihood } from "./residuals";

/** Adding 1.5·2^52 rounds to a whole number and leaves it in the low bits. */
const ROUNDER = 6755399441055744.0;

/**
 * The gradients of `residualLikelihood`, with each row's terms interpolated from the three nearest of `size` evenly
 * spaced nodes. A row off the grid becomes a node of its own, so the three node arrays have room for size + rows + 8.
 */
export function residualGridGradient(
  normals: Normals,
  residual: usize,
  slope: usize,
  rows: i32,
  spread: f64,
  node: usize,
  nodeWeight: usize,
  nodeSlope: usize,
  size: i32,
): void {
  const origin = load<f64>(node);
  const density = 1 / (load<f64>(node, 8) - origin);
  const last = f64(size) - 1.5;
  memory.fill(nodeWeight, 0, size * 8);
  let end = size * 8;
  for (let row = 0; row < rows * 8; row += 8) {
    const place = (load<f64>(residual + row) - origin) * density;
    if (place > 0.5 && place < last) {
      const rounded = place + ROUNDER;
      const offset = place - (rounded - ROUNDER);
      const at = nodeWeight + (i32(reinterpret<i64>(rounded)) - 1) * 8;
      const square = offset * offset;
      store<f64>(at, load<f64>(at) + 0.5 * (square - offset));
      store<f64>(at, load<f64>(at, 8) + (1 - square), 8);
      store<f64>(at, load<f64>(at, 16) + 0.5 * (square + offset), 16);
    } else {
      store<f64>(node + end, load<f64>(residual + row));
      store<f64>(nodeWeight + end, 1);
      end += 8;
    }
  }
  memory.fill(node + end, 0, 64);

  residualLikelihood(normals, node, nodeWeight, nodeSlope, end >> 3, spread, false);
  for (let at = 0; at < size * 8; at += 8) {
    const weight = load<f64>(nodeWeight + at);
    store<f64>(nodeSlope + at, weight === 0 ? 0 : load<f64>(nodeSlope + at) / weight);
  }

  for (let row = 0, own = size * 8; row < rows * 8; row += 8) {
    const place = (load<f64>(residual + row) - origin) * density;
    if (place > 0.5 && place < last) {
      const rounded = place + ROUNDER;
      const offset = place - (rounded - ROUNDER);
      const at = nodeSlope + (i32(reinterpret<i64>(rounded)) - 1) * 8;
      const before = load<f64>(at);
      const here = load<f64>(at, 8);
      const after = load<f64>(at, 16);
      store<f64>(slope + row, here + 0.5 * offset * (after - before + offset * (after + before - 2 * here)));
    } else {
      store<f64>(slope + row, load<f64>(nodeSlope + own));
      own += 8;
    }
  }
}
