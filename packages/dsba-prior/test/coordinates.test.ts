import { dsbaPrior, unconstrain } from "@dsba/dsba-prior";
import { createRandom } from "@dsba/random";
import { logistic, normal } from "@dsba/sba-core";
import { expect, test } from "vitest";

test("each coordinate is the logit of the uniform that drew its node, far into a tail", () => {
  for (const [base, mean] of [
    [normal(0, 1), 0.3],
    [normal(0, 1), 9],
    [logistic(2, 3), -150],
  ] as const) {
    const random = createRandom(1);
    const used = [];
    const uniform = () => used[used.push(random.uniform()) - 1];
    const z = unconstrain(dsbaPrior({ mean, base, depth: 3 }).draw({ uniform }), base);
    const recovered = [...z].map((value) => 1 / (1 + Math.exp(-value))).sort((a, b) => a - b);
    expect(recovered).toHaveLength(14);
    used.sort((a, b) => a - b).forEach((u, i) => expect(recovered[i]).toBeCloseTo(u, 8));
  }
});
