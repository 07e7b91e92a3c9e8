import { describe, expect, it } from "vitest";
import { type Panel, Workspace, segmentMasses, segmentMassesBytes } from "../src";

/** Φ(1) and Φ(2). */
const [ONE, TWO] = [0.8413447460685429, 0.9772498680518208];

function tree(from: number, to: number, segment: number, depth: number): Panel[] {
  const middle = (from + to) / 2;
  const halves =
    depth > 0 ? [...tree(from, middle, segment, depth - 1), ...tree(middle, to, segment, depth - 1)] : [];
  return [{ from, to, lower: from, upper: to, segment, size: 1 + halves.length }, ...halves];
}

/** One normal component of weight ½, over segments cut at 1 and 2. */
function normalOver(mean: number, sd: number) {
  const panels = [...tree(-15, 1, 0, 6), ...tree(1, 2, 1, 3), ...tree(2, 18, 2, 6)];
  const grid = { panels, segments: 3, bendLength: Infinity, pointAt: (x: number) => [x, x * x, 0] as const };
  const workspace = new Workspace(segmentMassesBytes(grid, 1) + 80);
  const holding = (value: number) => workspace.allocate(1).fill(value);
  const components = {
    a: holding(Math.log(0.5 / sd / Math.sqrt(2 * Math.PI)) - (mean / sd) ** 2 / 2),
    b: holding(mean / sd ** 2),
    c: holding(-0.5 / sd ** 2),
    mean: holding(mean),
    weight: holding(0.5),
  };
  const result = segmentMasses(workspace, components, grid, 1e-5);
  result.forward();
  return result;
}

describe("segment masses", () => {
  it("are a normal's probabilities times its weight", () => {
    const { mass } = normalOver(0, 1);
    [ONE, TWO - ONE, 1 - TWO].forEach((exact, s) => expect(mass[s] / (exact / 2)).toBeCloseTo(1, 4));
  });

  it("have the derivatives of a truncated normal: ∫x·φ = φ(1) and ∫(x² − 1)·φ = φ(1) above 1", () => {
    const result = normalOver(0, 1);
    result.slope.set([0, 2, 2]);
    result.backward();
    const height = Math.exp(-0.5) / Math.sqrt(2 * Math.PI);
    expect(result.share[0]).toBeCloseTo(1 - ONE, 4);
    expect(result.byFirst[0]).toBeCloseTo(height, 4);
    expect(result.bySecond[0]).toBeCloseTo(height, 4);
  });

  it("give a component that every node misses wholly to the segment of its mean", () => {
    const { mass } = normalOver(1.51, 1e-6);
    [0, 0.5, 0].forEach((exact, s) => expect(mass[s]).toBeCloseTo(exact, 14));
  });
});
