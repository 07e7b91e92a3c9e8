import gammaSource from "@stdlib/random/base/gamma";
import normalSource from "@stdlib/random/base/improved-ziggurat";
import twister from "@stdlib/random/base/mt19937";

/** Everything a stream needs to continue: 2.5 kB that survive `postMessage`. */
export type RandomState = Uint32Array;

/** One stream of variates. Its functions use no `this`, so they can be passed around alone. */
export interface Random {
  /** Uniform, strictly inside (0, 1). */
  uniform(): number;
  /** Standard normal. */
  normal(): number;
  /** Overwrites `target` with standard normals. */
  fillNormal(target: Float64Array): void;
  /** Exponential with rate 1. */
  exponential(): number;
  /** Gamma with rate 1. Below a shape of about 0.05 it can underflow to 0; use `logGamma` there. */
  gamma(shape: number): number;
  /** The logarithm of a gamma variate with rate 1, finite where the variate itself underflows. */
  logGamma(shape: number): number;
  beta(a: number, b: number): number;
  /** Uniform on 0, 1, …, n − 1, for n up to 2³². */
  integer(n: number): number;
  /** A snapshot from which {@link restoreRandom} replays all later variates. */
  save(): RandomState;
}

const WORD = 2 ** 32;

/**
 * The stream numbered `stream` of `seed`. Both are mixed into the whole state of a Mersenne Twister, so
 * neighbouring seeds and streams are unrelated.
 *
 * @example
 * const chains = [0, 1, 2, 3].map((chain) => createRandom(2024, chain));
 */
export function createRandom(seed: number, stream = 0): Random {
  const key = [...toWords(seed, "seed"), ...toWords(stream, "stream")];
  return restoreRandom(twister.factory({ seed: key }).state);
}

/** A stream that continues from a snapshot, which it leaves unchanged. */
export function restoreRandom(saved: RandomState): Random {
  // All three generators advance this one array, so a copy of it captures them all.
  const state = saved.slice();
  const word = twister.factory({ state, copy: false });
  const normal = normalSource.factory({ state, copy: false });
  const gammaWithRate = gammaSource.factory({ state, copy: false });

  // The midpoints of 2⁵² equal steps.
  const uniform = () => ((word() >>> 6) * 2 ** 26 + (word() >>> 6) + 0.5) * 2 ** -52;

  // Gamma(s) has the law of Gamma(s + 1)·U^(1/s).
  const logGamma = (shape: number) =>
    shape > 0 && shape < 1
      ? Math.log(gammaWithRate(shape + 1, 1)) + Math.log(uniform()) / shape
      : Math.log(gammaWithRate(shape, 1));

  return {
    uniform,
    normal,
    fillNormal(target) {
      for (let i = 0; i < target.length; i++) target[i] = normal();
    },
    exponential: () => -Math.log(uniform()),
    gamma: (shape) => gammaWithRate(shape, 1),
    logGamma,
    // X / (X + Y) for gammas X and Y, through logarithms so that tiny shapes never give 0/0.
    beta: (a, b) => 1 / (1 + Math.exp(logGamma(b) - logGamma(a))),
    integer: (n) => Math.floor(uniform() * n),
    save: () => state.slice(),
  };
}

/** A seed from the system's entropy, short enough to print and type back. */
export function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
}

function toWords(value: number, name: string): [number, number] {
  if (!Number.isSafeInteger(value) || value < 0) {
    throw new RangeError(`${name} is ${value}; use a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
  }
  return [value % WORD, Math.floor(value / WORD)];
}
