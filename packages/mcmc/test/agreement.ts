import { expect } from "vitest";

/** Compares with a value from R, whose JSON spells non-finite numbers "NA", "NaN" and "Inf". */
export function expectAgreement(actual: number, fromR: number | string, label: string): void {
  if (typeof fromR === "string") expect(actual, label).toBe(fromR === "Inf" ? Infinity : NaN);
  else expect(Math.abs(actual - fromR), label).toBeLessThanOrEqual(1e-9 * Math.abs(fromR));
}
