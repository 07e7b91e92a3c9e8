import type { Check } from "../harness/check";
import { accuracy } from "./accuracy";
import { browser } from "./browser";
import { calibration } from "./calibration";
import { convergence } from "./convergence";
import { priors } from "./priors";
import { reference } from "./reference";
import { scale } from "./scale";
import { speed } from "./speed";
import { width } from "./width";
import { knownMean } from "./known-mean";
import { regressionChecks } from "../regression";

/** Every check, by the name that the command takes and that its file in `results` has. */
export const checks: Record<string, Check> = {
  speed,
  scale,
  width,
  browser,
  convergence,
  reference,
  calibration,
  accuracy,
  priors,
  "known-mean": knownMean,
  ...regressionChecks,
};
