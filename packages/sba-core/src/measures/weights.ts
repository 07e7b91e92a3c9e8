import { InputError } from "../input-error";

/** The sum of relative weights, once there are `count` of them, none negative and not all 0. */
export function totalWeight(weights: ArrayLike<number>, count: number): number {
  if (weights.length !== count) {
    throw new InputError(
      `found ${weights.length} weights where ${count} are needed; give one for each`,
      "weights",
    );
  }
  let total = 0;
  for (let i = 0; i < count; i++) {
    if (!(Number.isFinite(weights[i]) && weights[i] >= 0)) {
      throw new InputError(
        `weights[${i}] is ${weights[i]}; give finite weights that are 0 or more`,
        "weights",
      );
    }
    total += weights[i];
  }
  if (total > 0 && total < Infinity) return total;
  throw new InputError(`the weights sum to ${total}; give weights with a positive, finite sum`, "weights");
}
