import type { Check } from "../harness/check";

/** Every check, by the name that the command takes and that its file in `results` has. */
export const checks: Record<string, Check> = {};
