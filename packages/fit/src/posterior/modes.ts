import { densityRow } from "./curves";
import { continuousShare, type Mixtures } from "./mixtures";
import { pilotQuantiles, supportOf } from "./predictive";

export interface ModeCount {
  readonly modes: number;
  readonly probability: number;
}

const STEPS = 250;
/** A relative change in density that is only rounding error. */
const NOISE = 1e-9;

/** Points evenly spaced in probability, which resolve sharp peaks, and in value, which resolve valleys. */
function searchGrid(mixtures: Mixtures): Float64Array {
  const quantile = pilotQuantiles(mixtures);
  const [first, last] = supportOf(mixtures);
  const margin = (quantile(0.9) - quantile(0.1)) / 4;
  const [lower, upper] = [Math.max(first, quantile(0) - margin), Math.min(last, quantile(1) + margin)];
  const steps = Array.from({ length: STEPS + 1 }, (_, k) => k / STEPS);
  const points = [...steps.map(quantile), ...steps.map((share) => lower + share * (upper - lower))];
  return Float64Array.from(new Set(points.filter((y) => y > first && y < last))).sort();
}

/** How many of the hills between a density's local minima hold at least `least` of probability. */
function countHills(grid: Float64Array, density: Float64Array, least: number): number {
  let hills = 0;
  let mass = 0;
  let falling = false;
  for (let i = 1; i < grid.length; i++) {
    if (density[i] < density[i - 1] * (1 - NOISE)) falling = true;
    else if (falling && density[i] > density[i - 1] * (1 + NOISE)) {
      if (mass >= least) hills++;
      mass = 0;
      falling = false;
    }
    // The lower end, since beside a singular bound the higher one says nothing of the area.
    mass += Math.min(density[i - 1], density[i]) * (grid[i] - grid[i - 1]);
  }
  return Math.max(1, mass >= least ? hills + 1 : hills);
}

/** The share of `draws` with each number of modes, ascending. */
export function modeCounts(mixtures: Mixtures, draws: Int32Array, minMass: number): ModeCount[] {
  const grid = searchGrid(mixtures);
  const densityOf = densityRow(mixtures, grid);
  const tally = new Map<number, number>();
  for (const draw of draws) {
    const modes = countHills(grid, densityOf(draw), minMass * continuousShare(mixtures, draw));
    tally.set(modes, (tally.get(modes) ?? 0) + 1);
  }
  return Array.from(tally, ([modes, count]) => ({ modes, probability: count / draws.length })).sort(
    (a, b) => a.modes - b.modes,
  );
}
