import { InputError } from "@dsba/sba-core";
import type { Kernel } from "./kernel";
import { links } from "./links";

type Requirement = readonly [accepts: (value: unknown) => boolean, expected: string];

const isFunction = (value: unknown) => typeof value === "function";

const REQUIREMENTS: Record<keyof Kernel, Requirement> = {
  name: [(value) => typeof value === "string" && value !== "", "a non-empty string"],
  support: [
    (value) => typeof value === "string" && Object.hasOwn(links, value),
    '"real", "positive" or "unit"',
  ],
  precisionPower: [
    (value) => value === 1 || value === -1,
    "1 if a larger dispersion is narrower, or else -1",
  ],
  dispersionUnit: [Number.isFinite, "a number: 2 for a variance, 0 for a shape"],
  statistics: [isFunction, "a function from y to [t1, t2]"],
  coefficients: [isFunction, "a function from (components, math) to { forward, backward }"],
  law: [isFunction, "a function from (mean, dispersion) to a law"],
  sample: [
    (value) => value === undefined || isFunction(value),
    "a function of (random, mean, dispersion), or absent",
  ],
};

/**
 * Returns `candidate` as a kernel, or throws an `InputError` that names the first member it lacks. It
 * checks the object's shape, not its mathematics.
 */
export function checkKernel(candidate: unknown): Kernel {
  if (typeof candidate !== "object" || candidate === null) {
    throw new InputError(`the kernel is ${describe(candidate)}; export an object that implements Kernel`);
  }
  for (const [member, [accepts, expected]] of Object.entries(REQUIREMENTS)) {
    const value: unknown = Reflect.get(candidate, member);
    if (!accepts(value))
      throw new InputError(`the kernel's ${member} is ${describe(value)}; make it ${expected}`);
  }
  return candidate as Kernel;
}

function describe(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return "an object";
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
