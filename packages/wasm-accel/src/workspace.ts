import type { ArrayLoops } from "./array-pass";
import { binary } from "./generated/binary";
import type { RegressionLoops } from "./regression-loops";

/** The module's exports. Arrays are passed as byte addresses. */
export interface Loops extends ArrayLoops, RegressionLoops {
  exp(x: number, result: number, length: number): void;
  log(x: number, result: number, length: number): void;
  logGamma(x: number, result: number, digamma: number, length: number): void;
  logMixture(
    t1: number,
    t2: number,
    result: number,
    points: number,
    a: number,
    b: number,
    c: number,
    components: number,
    scratch: number,
  ): void;
  segmentMasses(
    panels: number,
    panelCount: number,
    a: number,
    b: number,
    c: number,
    mean: number,
    weight: number,
    components: number,
    moments: number,
    scales: number,
    masses: number,
    segments: number,
    smooth: number,
    rough: number,
  ): void;
  segmentGradient(
    moments: number,
    scales: number,
    weight: number,
    components: number,
    slopes: number,
    segments: number,
    share: number,
    byFirst: number,
    bySecond: number,
  ): void;
  cellLikelihood(
    blocks: number,
    blockCount: number,
    a: number,
    b: number,
    c: number,
    gradientA: number,
    gradientB: number,
    gradientC: number,
    components: number,
    scratch: number,
    withValue: number,
  ): number;
}

const PAGE = 65_536;
/** The module's constants live below this address. */
const FIRST_FREE = 4096;

let compiled: WebAssembly.Module | undefined;

/**
 * A block of WebAssembly memory, the arrays in it, and elementwise functions on them. The memory never grows,
 * since that would detach the arrays; pages that are not touched cost nothing, so ask for plenty.
 */
export class Workspace {
  readonly loops: Loops;
  private readonly buffer: ArrayBuffer;
  private free = FIRST_FREE;

  constructor(bytes: number) {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(binary), (char) => char.charCodeAt(0)));
    const pages = Math.ceil((FIRST_FREE + bytes) / PAGE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.loops = new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Loops;
    this.buffer = memory.buffer;
  }

  /** Zeros. An odd length is followed by one spare entry, which the loops may overwrite. */
  allocate(length: number): Float64Array {
    const start = this.free;
    this.free += 16 * Math.ceil(length / 2);
    if (this.free > this.buffer.byteLength)
      throw new RangeError("the workspace is full; create a larger one");
    return new Float64Array(this.buffer, start, length);
  }

  /** The byte address of an array that came from `allocate`. */
  address(array: Float64Array): number {
    if (array.buffer !== this.buffer)
      throw new TypeError("the array must come from this workspace's allocate()");
    return array.byteOffset;
  }

  /** Returns the function that sets `result` to e^x. It gives 0 below −708, and e^709 above 709. */
  exp(x: Float64Array, result: Float64Array): () => void {
    const [from, to, { length }, { exp }] = [this.address(x), this.address(result), x, this.loops];
    return () => exp(from, to, length);
  }

  /** Returns the function that sets `result` to log x. It gives −∞ below 2^−1022. */
  log(x: Float64Array, result: Float64Array): () => void {
    const [from, to, { length }, { log }] = [this.address(x), this.address(result), x, this.loops];
    return () => log(from, to, length);
  }

  /** Returns the function that sets `result` to log Γ(x) and `digamma` to ψ(x), for x in (0, 1e30). */
  logGamma(x: Float64Array, result: Float64Array, digamma: Float64Array): () => void {
    const [from, to, slope] = [this.address(x), this.address(result), this.address(digamma)];
    const [{ length }, { logGamma }] = [x, this.loops];
    return () => logGamma(from, to, slope, length);
  }
}
