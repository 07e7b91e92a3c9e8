import { Pair } from "./pair";

// One block of 16 cells, as `src/cell-likelihood.ts` lays it out. With the block's centre (c₁, c₂) and slope
// k, a cell has t₁ = c₁ + d and t₂ = c₂ + k·d + e, so its exponent is A + B·d + C·e with A = a + b·c₁ + c·c₂,
// B = b + c·k and C = c. The large terms cancel in double precision, and the rest is safe in single.
const CENTRE_1 = 0;
const CENTRE_2 = 8;
const SLOPE = 16;
const OFFSET = 32;
const RESIDUAL = 96;
const COUNT = 160;
const EXACT_COUNT = 224;
const BLOCK = 352;

// The floor of an exponent, the constant that rounds it, the cut below which a component is skipped, and the
// minimax polynomial for 2^f on [−½, ½] with p(0) = 1 (relative error 1e-7).
const EXP2 = memory.data<f32>(
  [-60.0, 12582912.0, -24.0, 1.0, 0.6931469776, 0.2402224204, 0.05550733752, 0.009671515848, 0.001326473602],
  16,
);

export class Quad {
  @inline static constant(index: i32): v128 {
    return v128.load32_splat(EXP2 + index * 4);
  }

  /** A + B·d + C·e for the four cells at byte `lane` of a block. */
  @inline static exponent(block: usize, lane: i32, A: v128, B: v128, C: v128): v128 {
    const linear = f32x4.add(A, f32x4.mul(B, v128.load(block + lane, OFFSET)));
    return f32x4.add(linear, f32x4.mul(C, v128.load(block + lane, RESIDUAL)));
  }

  /** 2^x for x ≤ 0. */
  @inline static exp2(x: v128): v128 {
    const clamped = f32x4.pmax(x, Quad.constant(0));
    const shifted = f32x4.add(clamped, Quad.constant(1));
    const f = f32x4.sub(clamped, f32x4.sub(shifted, Quad.constant(1)));
    let p = f32x4.add(Quad.constant(7), f32x4.mul(Quad.constant(8), f));
    p = f32x4.add(Quad.constant(6), f32x4.mul(p, f));
    p = f32x4.add(Quad.constant(5), f32x4.mul(p, f));
    p = f32x4.add(Quad.constant(4), f32x4.mul(p, f));
    p = f32x4.add(Quad.constant(3), f32x4.mul(p, f));
    return i32x4.add(p, i32x4.shl(shifted, 23));
  }

  /** Σ r·v over a block's 16 values v, left in four lanes. */
  @inline static dot(values: usize, r0: v128, r1: v128, r2: v128, r3: v128): v128 {
    return f32x4.add(
      f32x4.add(f32x4.mul(r0, v128.load(values, 0)), f32x4.mul(r1, v128.load(values, 16))),
      f32x4.add(f32x4.mul(r2, v128.load(values, 32)), f32x4.mul(r3, v128.load(values, 48))),
    );
  }

  @inline static upperHalf(x: v128): v128 {
    return v128.shuffle<f32>(x, x, 2, 3, 2, 3);
  }

  /** Σ n·(log sum + (top + shift)·log 2) over the two cells in the low lanes. */
  @inline static logDensity(counts: usize, sum: v128, top: v128, shift: v128): v128 {
    const exponent = f64x2.add(f64x2.promote_low_f32x4(top), shift);
    const log = Pair.affine(Pair.log(f64x2.promote_low_f32x4(sum)), exponent, f64x2.splat(Math.LN2));
    return f64x2.mul(v128.load(counts), log);
  }
}

/**
 * Σ_cells n·log Σ_l exp(a_l + b_l·t₁ + c_l·t₂) if `withValue`, and always its derivatives in a, b and c:
 * Σ n·r, Σ n·r·t₁ and Σ n·r·t₂, r being the responsibilities. `components` is even, and `scratch` has room for
 * 112 bytes a component.
 */
export function cellLikelihood(
  blocks: usize,
  blockCount: i32,
  a: usize,
  b: usize,
  c: usize,
  gradientA: usize,
  gradientB: usize,
  gradientC: usize,
  components: i32,
  scratch: usize,
  withValue: bool,
): f64 {
  const terms = scratch;
  const levels = terms + components * 64;
  const local = levels + components * 8;
  const active = local + components * 16;
  const log2e = f64x2.splat(Math.LOG2E);
  const zero = f64x2.splat(0);
  let value = zero;
  for (let at = 0; at < components * 8; at += 16) {
    v128.store(gradientA + at, zero);
    v128.store(gradientB + at, zero);
    v128.store(gradientC + at, zero);
  }

  for (let block = blocks; block < blocks + blockCount * BLOCK; block += BLOCK) {
    // A, B and C in base 2. A pair of components takes 32 bytes of `local`: A A · · B B C C.
    let highest = f64x2.splat(-f64.MAX_VALUE);
    for (let at = 0; at < components * 8; at += 16) {
      const B = f64x2.mul(v128.load(b + at), log2e);
      const C = f64x2.mul(v128.load(c + at), log2e);
      const linear = Pair.affine(f64x2.mul(v128.load(a + at), log2e), B, v128.load64_splat(block, CENTRE_1));
      const A = Pair.affine(linear, C, v128.load64_splat(block, CENTRE_2));
      highest = f64x2.pmax(highest, A);
      v128.store(levels + at, A);
      v128.store64_lane(
        local + at * 2,
        f32x4.demote_f64x2_zero(Pair.affine(B, C, v128.load64_splat(block, SLOPE))),
        0,
        16,
      );
      v128.store64_lane(local + at * 2, f32x4.demote_f64x2_zero(C), 0, 24);
    }
    const shift = f64x2.pmax(highest, v128.shuffle<f64>(highest, highest, 1, 0));
    for (let at = 0; at < components * 8; at += 16) {
      v128.store64_lane(local + at * 2, f32x4.demote_f64x2_zero(f64x2.sub(v128.load(levels + at), shift)), 0);
    }

    // Every exponent, and each cell's largest.
    let top0 = f32x4.splat(-f32.MAX_VALUE),
      top1 = top0,
      top2 = top0,
      top3 = top0;
    for (let l = 0; l < components; l++) {
      const source = local + ((l & ~1) << 4) + ((l & 1) << 2);
      const A = v128.load32_splat(source, 0);
      const B = v128.load32_splat(source, 16);
      const C = v128.load32_splat(source, 24);
      const x0 = Quad.exponent(block, 0, A, B, C);
      const x1 = Quad.exponent(block, 16, A, B, C);
      const x2 = Quad.exponent(block, 32, A, B, C);
      const x3 = Quad.exponent(block, 48, A, B, C);
      const target = terms + (l << 6);
      v128.store(target, x0, 0);
      v128.store(target, x1, 16);
      v128.store(target, x2, 32);
      v128.store(target, x3, 48);
      top0 = f32x4.pmax(top0, x0);
      top1 = f32x4.pmax(top1, x1);
      top2 = f32x4.pmax(top2, x2);
      top3 = f32x4.pmax(top3, x3);
    }

    // The components that matter to some cell of the block, packed to the front of `terms`.
    let activeCount = 0;
    for (let l = 0; l < components; l++) {
      const source = terms + (l << 6);
      const x0 = f32x4.sub(v128.load(source, 0), top0);
      const x1 = f32x4.sub(v128.load(source, 16), top1);
      const x2 = f32x4.sub(v128.load(source, 32), top2);
      const x3 = f32x4.sub(v128.load(source, 48), top3);
      const target = terms + (activeCount << 6);
      v128.store(target, x0, 0);
      v128.store(target, x1, 16);
      v128.store(target, x2, 32);
      v128.store(target, x3, 48);
      store<i32>(active + (activeCount << 2), l << 3);
      const nearest = f32x4.pmax(f32x4.pmax(x0, x1), f32x4.pmax(x2, x3));
      activeCount += i32(v128.any_true(f32x4.gt(nearest, Quad.constant(2))));
    }
    const end = terms + (activeCount << 6);

    let sum0 = zero,
      sum1 = zero,
      sum2 = zero,
      sum3 = zero;
    for (let term = terms; term < end; term += 64) {
      const e0 = Quad.exp2(v128.load(term, 0));
      const e1 = Quad.exp2(v128.load(term, 16));
      const e2 = Quad.exp2(v128.load(term, 32));
      const e3 = Quad.exp2(v128.load(term, 48));
      v128.store(term, e0, 0);
      v128.store(term, e1, 16);
      v128.store(term, e2, 32);
      v128.store(term, e3, 48);
      sum0 = f32x4.add(sum0, e0);
      sum1 = f32x4.add(sum1, e1);
      sum2 = f32x4.add(sum2, e2);
      sum3 = f32x4.add(sum3, e3);
    }

    const scale0 = f32x4.div(v128.load(block, COUNT), sum0);
    const scale1 = f32x4.div(v128.load(block, COUNT + 16), sum1);
    const scale2 = f32x4.div(v128.load(block, COUNT + 32), sum2);
    const scale3 = f32x4.div(v128.load(block, COUNT + 48), sum3);
    for (let i = 0; i < activeCount; i++) {
      const term = terms + (i << 6);
      const r0 = f32x4.mul(v128.load(term, 0), scale0);
      const r1 = f32x4.mul(v128.load(term, 16), scale1);
      const r2 = f32x4.mul(v128.load(term, 32), scale2);
      const r3 = f32x4.mul(v128.load(term, 48), scale3);
      const mass = f32x4.add(f32x4.add(r0, r1), f32x4.add(r2, r3));
      const offset = Quad.dot(block + OFFSET, r0, r1, r2, r3);
      const residual = Quad.dot(block + RESIDUAL, r0, r1, r2, r3);
      const mixed = f32x4.add(
        v128.shuffle<f32>(mass, offset, 0, 4, 1, 5),
        v128.shuffle<f32>(mass, offset, 2, 6, 3, 7),
      );
      const totals = f64x2.promote_low_f32x4(f32x4.add(mixed, Quad.upperHalf(mixed)));
      const massTotal = f64x2.extract_lane(totals, 0);
      const offsetTotal = f64x2.extract_lane(totals, 1);
      const residualTotal = Pair.total(
        f64x2.promote_low_f32x4(f32x4.add(residual, Quad.upperHalf(residual))),
      );
      const at = load<i32>(active + (i << 2));
      const total1 = massTotal * load<f64>(block, CENTRE_1) + offsetTotal;
      const total2 =
        massTotal * load<f64>(block, CENTRE_2) + offsetTotal * load<f64>(block, SLOPE) + residualTotal;
      store<f64>(gradientA + at, load<f64>(gradientA + at) + massTotal);
      store<f64>(gradientB + at, load<f64>(gradientB + at) + total1);
      store<f64>(gradientC + at, load<f64>(gradientC + at) + total2);
    }

    if (withValue) {
      const counts = block + EXACT_COUNT;
      value = f64x2.add(value, Quad.logDensity(counts, sum0, top0, shift));
      value = f64x2.add(
        value,
        Quad.logDensity(counts + 16, Quad.upperHalf(sum0), Quad.upperHalf(top0), shift),
      );
      value = f64x2.add(value, Quad.logDensity(counts + 32, sum1, top1, shift));
      value = f64x2.add(
        value,
        Quad.logDensity(counts + 48, Quad.upperHalf(sum1), Quad.upperHalf(top1), shift),
      );
      value = f64x2.add(value, Quad.logDensity(counts + 64, sum2, top2, shift));
      value = f64x2.add(
        value,
        Quad.logDensity(counts + 80, Quad.upperHalf(sum2), Quad.upperHalf(top2), shift),
      );
      value = f64x2.add(value, Quad.logDensity(counts + 96, sum3, top3, shift));
      value = f64x2.add(
        value,
        Quad.logDensity(counts + 112, Quad.upperHalf(sum3), Quad.upperHalf(top3), shift),
      );
    }
  }
  return Pair.total(value);
}
