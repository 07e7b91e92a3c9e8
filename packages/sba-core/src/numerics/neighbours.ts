/** A relative step of just over half a unit in the last place, which rounds to exactly one unit. */
const STEP = 1.1102230246251568e-16;

/** The next double above a finite x (Rump, Zimmermann, Boldo and Melquiond, 2009; a step further near underflow). */
export function nextUp(x: number): number {
  return x + Math.max(STEP * Math.abs(x), Number.MIN_VALUE);
}

/** The next double below a finite x. */
export function nextDown(x: number): number {
  return -nextUp(-x);
}
