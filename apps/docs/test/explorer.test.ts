import { BarycenterArray, barycenterArray, wasserstein } from "@dsba/sba-core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DISTRIBUTIONS } from "../src/explorer/distributions";
import { transportErrors } from "../src/explorer/errors";
import { moveNode } from "../src/explorer/moves";

test.each(Object.entries(DISTRIBUTIONS))(
  "the errors of a moved %s array agree with quadrature",
  (_, { measure, view }) => {
    const { nodes } = barycenterArray(measure, { depth: 2 });
    const array = BarycenterArray.fromNodes(moveNode(nodes, 2, (nodes[1] + nodes[2]) / 2, view));
    const { w1, w2 } = transportErrors(measure, array);
    expect(w1).toBeCloseTo(wasserstein(measure, array.toMeasure(), 1), 5);
    expect(w2).toBeCloseTo(wasserstein(measure, array.toMeasure(), 2), 5);
  },
);

test("any moves below the root leave a regular array whose measure has the same mean", () => {
  const { measure, view } = DISTRIBUTIONS.bimodal;
  const moves = fc.array(fc.tuple(fc.integer({ min: 2, max: 31 }), fc.integer({ min: -60, max: 60 })), {
    maxLength: 60,
    size: "max",
  });
  const property = fc.property(moves, (each) => {
    const start = barycenterArray(measure, { depth: 4 }).nodes;
    const array = BarycenterArray.fromNodes(
      each.reduce((nodes, [node, to]) => moveNode(nodes, node, to / 10, view), start),
    );
    expect(array.isRegular()).toBe(true);
    expect(array.toMeasure().mean).toBeCloseTo(0.3, 10);
  });
  fc.assert(property, { seed: 1 });
});
