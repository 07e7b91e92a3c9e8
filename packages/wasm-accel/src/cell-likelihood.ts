import type { Exponents, Statistics } from "./log-mixture";
import type { Workspace } from "./workspace";

/** Cells are read in blocks of this many, so a multiple of it wastes nothing. */
export const CELLS_PER_BLOCK = 16;

/** A block's layout, as `assembly/cells.ts` reads it: in doubles, and for the middle three in singles. */
const BLOCK_DOUBLES = 44;
const [OFFSET, RESIDUAL, COUNT] = [8, 24, 40];
const EXACT_COUNT = 28;

export interface CellCounts extends Statistics {
  readonly count: Float64Array;
}

export interface ExponentGradients {
  readonly gradientA: Float64Array;
  readonly gradientB: Float64Array;
  readonly gradientC: Float64Array;
}

/** Workspace bytes that {@link cellLikelihood} takes. */
export const cellLikelihoodBytes = (blocks: number, components: number): number =>
  8 * BLOCK_DOUBLES * blocks + 112 * components;

/**
 * Returns the function that writes the gradient of Σ n·log Σ_l exp(a_l + b_l·t₁ + c_l·t₂) over the cells, and
 * returns that sum if asked (0 otherwise). The number of components must be even.
 *
 * Exponentials are in single precision, about each block's own centre. The error in a cell's log density is
 * near 1e-7·(1 + z²), z being the block's width in sds of the components that explain the cell. So neighbours
 * should be close, and `starts`, each block's first cell, should break the blocks at wide gaps.
 */
export function cellLikelihood(
  workspace: Workspace,
  components: Exponents & ExponentGradients,
  cells: CellCounts,
  starts: readonly number[],
): (withValue: boolean) => number {
  const blocks = workspace.allocate(starts.length * BLOCK_DOUBLES);
  starts.forEach((start, i) => {
    const block = blocks.subarray(i * BLOCK_DOUBLES, (i + 1) * BLOCK_DOUBLES);
    writeBlock(block, cells, start, starts[i + 1] ?? cells.count.length);
  });
  const { length } = components.a;
  const [first, scratch, a, b, c, gradientA, gradientB, gradientC] = [
    blocks,
    workspace.allocate(14 * length),
    components.a,
    components.b,
    components.c,
    components.gradientA,
    components.gradientB,
    components.gradientC,
  ].map((array) => workspace.address(array));
  const blockCount = starts.length;
  const loop = workspace.loops.cellLikelihood;
  return (withValue) =>
    loop(first, blockCount, a, b, c, gradientA, gradientB, gradientC, length, scratch, withValue ? 1 : 0);
}

/** Centres on the middle cell, with the slope of t₂ on t₁ between its neighbours. Spare slots count 0. */
function writeBlock(block: Float64Array, { count, t1, t2 }: CellCounts, start: number, end: number): void {
  const singles = new Float32Array(block.buffer, block.byteOffset, 2 * block.length);
  const middle = (start + end) >> 1;
  const before = Math.max(middle - 1, start);
  const after = Math.min(middle + 1, end - 1);
  const slope = t1[after] === t1[before] ? 0 : (t2[after] - t2[before]) / (t1[after] - t1[before]);
  block.set([t1[middle], t2[middle], slope]);
  for (let cell = start; cell < end; cell++) {
    const offset = t1[cell] - t1[middle];
    singles[OFFSET + cell - start] = offset;
    singles[RESIDUAL + cell - start] = t2[cell] - t2[middle] - slope * offset;
    singles[COUNT + cell - start] = count[cell];
    block[EXACT_COUNT + cell - start] = count[cell];
  }
}
