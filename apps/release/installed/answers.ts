import { expect } from "vitest";

/** Checks what `project/analyse.mjs` returns against the truth behind its data. */
export function expectAnswers(answers: unknown): void {
  expect(answers).toEqual({
    converged: true,
    median: expect.closeTo(5, 0),
    slope: expect.closeTo(2, 1),
  });
}
