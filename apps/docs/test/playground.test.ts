import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { dataPicture } from "../src/chart/picture";
import { commandOf } from "../src/playground/command";
import { DEFAULTS, fitOptions } from "../src/playground/settings";

const pictureOf = (values: number[], piles?: number[], weightOf: (row: number) => number = () => 1) =>
  dataPicture({ label: "y", values: Float64Array.from(values), weightOf, censored: false }, piles);
const shares = ({ bars }: ReturnType<typeof pictureOf>) =>
  bars.map(({ from, to, density }) => (to - from) * density);

test("a shell reads the command back as the file's and the column's own names", () => {
  const name = fc.string({ unit: fc.constantFrom(..."a '\"$`\\!*;#~é\n") }).map((text) => `a${text}z`);
  const property = fc.property(name, name, (file, column) => {
    const script = `dsba() { printf '%s\\0' "$@"; }; ${commandOf(file, { ...DEFAULTS, column, seed: "7" })}`;
    const words = execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0");
    expect(words).toEqual(["fit", file, "--column", column, "--seed", "7", ""]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a file named like a flag is given as a path", () => {
  expect(commandOf("-m.csv", DEFAULTS)).toBe("dsba fit ./-m.csv");
});

test("a mean and a seed of 0 are kept, and blank settings are left out", () => {
  const settings = { ...DEFAULTS, mean: " 0 ", seed: "0", depth: "2:5", draws: " " };
  expect(fitOptions(settings)).toEqual({ mean: 0, seed: 0, depth: { min: 2, max: 5 } });
});

test("point masses are a list or none, as on the command line", () => {
  expect(fitOptions({ ...DEFAULTS, piles: "0, 1", budget: "20" })).toEqual({ piles: [0, 1], budget: 20 });
  expect(fitOptions({ ...DEFAULTS, piles: "none" })).toEqual({ piles: [] });
  expect(() => fitOptions({ ...DEFAULTS, piles: "0," })).toThrow(/each point mass must be a number/);
});

test("whole numbers get a bar each, with their weights", () => {
  const picture = pictureOf([1, 2, NaN, 2, 4], [], (row) => (row === 4 ? 5 : 1));
  expect(picture.bars.map(({ from }) => from)).toEqual([0.5, 1.5, 2.5, 3.5]);
  expect(shares(picture)).toEqual([1 / 8, 2 / 8, 0, 5 / 8]);
});

test("a point mass and a far outlier take their share of the area, but no room on the axis", () => {
  const picture = pictureOf(
    [...Array<number>(99).fill(0), ...Array.from({ length: 100 }, (_, i) => 50 + i), 1e9],
    [0],
  );
  expect(shares(picture).reduce((sum, share) => sum + share)).toBeCloseTo(0.5, 12);
  expect(picture.domain[0]).toBeGreaterThan(30);
  expect(picture.domain[1]).toBeLessThan(170);
  expect(picture.offAxis).toBe(1);
});
