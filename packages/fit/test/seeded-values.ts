import { createRandom, type Random } from "@dsba/random";

/** `length` values from `draw`, the same on every run. */
export function seededValues(
  length: number,
  draw: (random: Random, index: number) => number,
  seed = 1,
): number[] {
  const random = createRandom(seed);
  return Array.from({ length }, (_, index) => draw(random, index));
}

export function normalValues(length: number, seed = 1): number[] {
  return seededValues(length, (random) => random.normal(), seed);
}
