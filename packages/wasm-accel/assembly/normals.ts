/** The addresses of a normal mixture's arrays, in the order that `src/normal-mixture.ts` writes them. */
@unmanaged
export class Normals {
  count: i32 = 0;
  logWeight: usize = 0;
  mean: usize = 0;
  precision: usize = 0;
  logPrecision: usize = 0;
  gradientLogWeight: usize = 0;
  gradientMean: usize = 0;
  gradientLogPrecision: usize = 0;
  /** 128 bytes a component. */
  scratch: usize = 0;

  /** Adds to the two doubles at `address`. */
  @inline static add(address: usize, terms: v128): void {
    v128.store(address, f64x2.add(v128.load(address), terms));
  }
}
