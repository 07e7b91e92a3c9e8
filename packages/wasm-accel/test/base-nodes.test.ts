import { logistic, normal } from "@dsba/sba-core";
import { ArrayPass, Workspace } from "@dsba/wasm-accel";
import { expect, test } from "vitest";

const TAILS = [
  0.5, 0.4, 0.2, 0.0751, 0.0749, 0.01, 1e-4, 1e-8, 1.4e-11, 1.3e-11, 1e-20, 1e-50, 1e-150, 1e-250,
];

test.each([
  ["logisticNodes", logistic(1, 2)],
  ["normalNodes", normal(1, 2)],
])("%s gives the law's quantiles and reciprocal densities, far into both tails", (name, law) => {
  const workspace = new Workspace(1 << 16);
  const [z, odds, gradient] = [0, 1, 2].map(() => workspace.allocate(30));
  const array = new ArrayPass(workspace, 4, { z, odds, gradient });
  array.tails.set(
    TAILS.flatMap((tail) => [tail, 1 - tail, 1 - tail, tail]),
    2,
  );
  array[name](1, 2);
  TAILS.flatMap((tail) => [law.quantile(tail), law.upperQuantile(tail)]).forEach((node, i) => {
    expect(array.nodes[i + 1] / node).toBeCloseTo(1, 13);
    expect(array.slope[i + 1] * Math.exp(law.logDensity(node))).toBeCloseTo(1, 11);
  });
});
