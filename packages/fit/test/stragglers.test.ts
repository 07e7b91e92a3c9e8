import { expect, test } from "vitest";
import { findStragglers } from "../src/sampling/stragglers";
import { normalValues } from "./seeded-values";

const noise = normalValues(200);

test.each([
  ["one far below three is moved", [0, -100, 1, 0], 4, [1]],
  ["two far below two are moved", [-50, 0, -200, 0], 4, [0, 2]],
  ["a mode that one chain found draws no others", [0, -100, -100, -100], 4, []],
  ["one of two is never moved", [0, -100], 4, []],
  ["a gap that prior volume could make up is left", [0, 0, 0, -20], 1, []],
  ["a gap within the chains' own spread is left", [0, 0, 0, -40], 10, []],
])("of chains at different log-likelihoods, %s", (_, levels, sd, moved) => {
  const values = Float64Array.from(levels.flatMap((level) => noise.map((z) => level + sd * z)));
  const stragglers = findStragglers(values, levels.length);
  expect(stragglers.map(({ chain }) => chain)).toEqual(moved);
  expect(stragglers.filter(({ leader }) => levels[leader] < 0)).toEqual([]);
});
