import type { Check } from "../harness/check";
import { agreement } from "./agreement";
import { calibration } from "./calibration";
import { convergence } from "./convergence";
import { efficiency } from "./efficiency";
import { interceptPrior } from "./intercept-prior";
import { scale } from "./scale";
import { speed } from "./speed";
import { tails } from "./tails";

export const regressionChecks: Record<string, Check> = {
  "regression-calibration": calibration,
  "regression-convergence": convergence,
  "regression-tails": tails,
  "regression-agreement": agreement,
  "regression-efficiency": efficiency,
  "regression-prior": interceptPrior,
  "regression-speed": speed,
  "regression-scale": scale,
};
