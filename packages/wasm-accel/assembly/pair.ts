// Constants are read from memory: V8 rebuilds a v128 literal with three instructions at each use.
const EXP = memory.data<f64>(
  [
    -708.0, 709.0, 1.4426950408889634, 6755399441055744.0, 0.6931471803691238, 1.9082149292705877e-10,
    // 1 / k!, for k from 1 to 12
    1.0, 0.5, 0.16666666666666666, 0.041666666666666664, 0.008333333333333333, 0.001388888888888889,
    0.0001984126984126984, 0.0000248015873015873, 0.0000027557319223985893, 2.755731922398589e-7,
    2.505210838544172e-8, 2.08767569878681e-9,
  ],
  16,
);
const LOG = memory.data<f64>(
  [
    0.7071067811865476,
    4503599627370496.0,
    4503599627371519.0,
    0.6931471805599453,
    1.0,
    2.2250738585072014e-308,
    -Infinity,
    Infinity,
    // 2 / (2k + 1), for k from 1 to 9
    0.6666666666666666,
    0.4,
    0.2857142857142857,
    0.2222222222222222,
    0.18181818181818182,
    0.15384615384615385,
    0.13333333333333333,
    0.11764705882352941,
    0.10526315789473684,
  ],
  16,
);

/** Functions of two doubles at once. They are methods because only methods may carry `@inline` in TypeScript. */
export class Pair {
  @inline static constant(table: usize, index: i32): v128 {
    return v128.load64_splat(table + index * 8);
  }

  /** table[index] + table[index + 1]·x. */
  @inline static linear(table: usize, index: i32, x: v128): v128 {
    return f64x2.add(Pair.constant(table, index), f64x2.mul(Pair.constant(table, index + 1), x));
  }

  /** a + b·x. */
  @inline static affine(a: v128, b: v128, x: v128): v128 {
    return f64x2.add(a, f64x2.mul(b, x));
  }

  @inline static total(x: v128): f64 {
    return f64x2.extract_lane(x, 0) + f64x2.extract_lane(x, 1);
  }

  @inline static largest(x: v128): f64 {
    return max(f64x2.extract_lane(x, 0), f64x2.extract_lane(x, 1));
  }

  /** e^x = 2^k·e^r with |r| ≤ ½ log 2, by Taylor's series in r. It is 0 below −708 and e^709 above 709. */
  @inline static exp(x: v128): v128 {
    const underflow = f64x2.lt(x, Pair.constant(EXP, 0));
    const clamped = f64x2.pmin(f64x2.pmax(x, Pair.constant(EXP, 0)), Pair.constant(EXP, 1));
    // Adding 1.5·2^52 rounds to a whole number and leaves it in the low bits.
    const shifted = Pair.affine(Pair.constant(EXP, 3), clamped, Pair.constant(EXP, 2));
    const k = f64x2.sub(shifted, Pair.constant(EXP, 3));
    const r = f64x2.sub(
      f64x2.sub(clamped, f64x2.mul(k, Pair.constant(EXP, 4))),
      f64x2.mul(k, Pair.constant(EXP, 5)),
    );
    const r2 = f64x2.mul(r, r);
    const r4 = f64x2.mul(r2, r2);
    const low = Pair.affine(Pair.linear(EXP, 6, r), Pair.linear(EXP, 8, r), r2);
    const middle = Pair.affine(Pair.linear(EXP, 10, r), Pair.linear(EXP, 12, r), r2);
    const high = Pair.affine(Pair.linear(EXP, 14, r), Pair.linear(EXP, 16, r), r2);
    const one = Pair.constant(EXP, 6);
    const series = Pair.affine(one, Pair.affine(low, Pair.affine(middle, high, r4), r4), r);
    return v128.andnot(f64x2.mul(series, i64x2.add(i64x2.shl(shifted, 52), one)), underflow);
  }

  /** log x = k log 2 + 2 atanh((m − 1) / (m + 1)) with x = 2^k·m, m in [√½, √2). It is −∞ below 2^−1022. */
  @inline static log(x: v128): v128 {
    const one = Pair.constant(LOG, 4);
    const biased = i64x2.shr_u(i64x2.add(i64x2.sub(x, Pair.constant(LOG, 0)), one), 52);
    const k = f64x2.sub(v128.or(biased, Pair.constant(LOG, 1)), Pair.constant(LOG, 2));
    const m = i64x2.add(i64x2.sub(x, i64x2.shl(biased, 52)), one);
    const s = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
    const s2 = f64x2.mul(s, s);
    const s4 = f64x2.mul(s2, s2);
    const s8 = f64x2.mul(s4, s4);
    const low = Pair.affine(Pair.linear(LOG, 8, s2), Pair.linear(LOG, 10, s2), s4);
    const high = Pair.affine(Pair.linear(LOG, 12, s2), Pair.linear(LOG, 14, s2), s4);
    const series = Pair.affine(low, Pair.affine(high, Pair.constant(LOG, 16), s8), s8);
    const logM = Pair.affine(f64x2.add(s, s), f64x2.mul(s, s2), series);
    const finite = Pair.affine(logM, k, Pair.constant(LOG, 3));
    const bounded = v128.bitselect(finite, x, f64x2.lt(x, Pair.constant(LOG, 7)));
    return v128.bitselect(Pair.constant(LOG, 6), bounded, f64x2.lt(x, Pair.constant(LOG, 5)));
  }
}
