import { Quad } from "./cells";
import { Normals } from "./normals";
import { Pair } from "./pair";

// One component's scratch, in quads of singles. In base 2 its exponent at r is LEVEL + CURVE·(r − MEAN)².
const LEVEL = 0;
const MEAN = 16;
const CURVE = 32;
const MASS = 48;
const FIRST = 64;
const SECOND = 80;
const TERMS = 96;
const COMPONENT = 128;

/** Sums in single precision are moved to doubles after this many rows. */
const RUN = 256;
/** A row whose terms sum to less, against the highest peak of any component, is redone against its own largest. */
const FAINT: f32 = 1e-6;

class Rows {
  @inline static load(address: usize): v128 {
    return v128.shuffle<f64>(
      f32x4.demote_f64x2_zero(v128.load(address)),
      f32x4.demote_f64x2_zero(v128.load(address, 16)),
      0,
      2,
    );
  }

  @inline static store(address: usize, x: v128): void {
    v128.store(address, f64x2.promote_low_f32x4(x));
    v128.store(address, f64x2.promote_low_f32x4(Quad.upperHalf(x)), 16);
  }

  @inline static exponent(component: usize, x: v128): v128 {
    const distance = f32x4.sub(x, v128.load(component, MEAN));
    return f32x4.add(
      v128.load(component, LEVEL),
      f32x4.mul(v128.load(component, CURVE), f32x4.mul(distance, distance)),
    );
  }

  /** Four singles as a pair of doubles with the same sum. */
  @inline static fold(x: v128): v128 {
    return f64x2.add(f64x2.promote_low_f32x4(x), f64x2.promote_low_f32x4(Quad.upperHalf(x)));
  }

  @inline static product(x: v128): v128 {
    return f64x2.mul(f64x2.promote_low_f32x4(x), f64x2.promote_low_f32x4(Quad.upperHalf(x)));
  }

  @inline static add(address: usize, first: v128, second: v128): void {
    v128.store(address, f32x4.add(v128.load(address), f32x4.add(first, second)));
  }
}

/**
 * Σ_i log Σ_l w_l·√τ_l·exp(−½τ_l((r_i − θ_l)² + spread)) if `withValue`. It always writes that sum's derivative
 * in each residual r_i to `slope`, and adds those in log w, θ and log τ to the mixture's gradients. The arrays are
 * padded to a multiple of 8. Unless `weight` is 0, each row's derivatives are multiplied by its entry there.
 */
export function residualLikelihood(
  normals: Normals,
  residual: usize,
  weight: usize,
  slope: usize,
  rows: i32,
  spread: f64,
  withValue: bool,
): f64 {
  const first = normals.scratch;
  const end = first + normals.count * COMPONENT;
  const zero = f32x4.splat(0);
  let peak = -f64.MAX_VALUE;
  for (let component = first, at = 0; component < end; component += COMPONENT, at += 8) {
    const precision = load<f64>(normals.precision + at);
    const level =
      load<f64>(normals.logWeight + at) + 0.5 * (load<f64>(normals.logPrecision + at) - precision * spread);
    if (level > peak) peak = level;
    store<f64>(component, level, TERMS);
    v128.store(component, f32x4.splat(f32(load<f64>(normals.mean + at))), MEAN);
    v128.store(component, f32x4.splat(f32(-0.5 * Math.LOG2E * precision)), CURVE);
  }
  for (let component = first; component < end; component += COMPONENT)
    v128.store(component, f32x4.splat(f32((load<f64>(component, TERMS) - peak) * Math.LOG2E)), LEVEL);

  let value = f64x2.splat(0);
  for (let start = 0; start < rows; start += RUN) {
    for (let component = first; component < end; component += COMPONENT) {
      v128.store(component, zero, MASS);
      v128.store(component, zero, FIRST);
      v128.store(component, zero, SECOND);
    }
    for (let row = start; row < min(start + RUN, rows); row += 8) {
      const x0 = Rows.load(residual + row * 8);
      const x1 = Rows.load(residual + row * 8 + 32);
      let sum0 = zero,
        sum1 = zero,
        top0 = zero,
        top1 = zero;
      for (let again = false; ; again = true) {
        for (let component = first; component < end; component += COMPONENT) {
          const e0 = Quad.exp2(f32x4.sub(Rows.exponent(component, x0), top0));
          const e1 = Quad.exp2(f32x4.sub(Rows.exponent(component, x1), top1));
          v128.store(component, e0, TERMS);
          v128.store(component, e1, TERMS + 16);
          sum0 = f32x4.add(sum0, e0);
          sum1 = f32x4.add(sum1, e1);
        }
        if (again || !v128.any_true(f32x4.lt(f32x4.pmin(sum0, sum1), f32x4.splat(FAINT)))) break;
        sum0 = sum1 = zero;
        top0 = top1 = f32x4.splat(-f32.MAX_VALUE);
        for (let component = first; component < end; component += COMPONENT) {
          top0 = f32x4.pmax(top0, Rows.exponent(component, x0));
          top1 = f32x4.pmax(top1, Rows.exponent(component, x1));
        }
      }

      const one = Quad.constant(3);
      const real0 = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(rows - row));
      const real1 = i32x4.lt_s(i32x4(4, 5, 6, 7), i32x4.splat(rows - row));
      const scale0 = v128.and(f32x4.div(weight ? Rows.load(weight + row * 8) : one, sum0), real0);
      const scale1 = v128.and(f32x4.div(weight ? Rows.load(weight + row * 8 + 32) : one, sum1), real1);
      let slope0 = zero,
        slope1 = zero;
      for (let component = first; component < end; component += COMPONENT) {
        const r0 = f32x4.mul(v128.load(component, TERMS), scale0);
        const r1 = f32x4.mul(v128.load(component, TERMS + 16), scale1);
        const d0 = f32x4.sub(x0, v128.load(component, MEAN));
        const d1 = f32x4.sub(x1, v128.load(component, MEAN));
        const moment0 = f32x4.mul(r0, d0);
        const moment1 = f32x4.mul(r1, d1);
        Rows.add(component + MASS, r0, r1);
        Rows.add(component + FIRST, moment0, moment1);
        Rows.add(component + SECOND, f32x4.mul(moment0, d0), f32x4.mul(moment1, d1));
        slope0 = f32x4.add(slope0, f32x4.mul(moment0, v128.load(component, CURVE)));
        slope1 = f32x4.add(slope1, f32x4.mul(moment1, v128.load(component, CURVE)));
      }
      const toNatural = f32x4.splat(f32(2 * Math.LN2));
      Rows.store(slope + row * 8, f32x4.mul(slope0, toNatural));
      Rows.store(slope + row * 8 + 32, f32x4.mul(slope1, toNatural));

      if (withValue) {
        const sums = f64x2.mul(
          Rows.product(v128.bitselect(sum0, one, real0)),
          Rows.product(v128.bitselect(sum1, one, real1)),
        );
        const tops = f64x2.add(Rows.fold(v128.and(top0, real0)), Rows.fold(v128.and(top1, real1)));
        value = f64x2.add(value, Pair.affine(Pair.log(sums), tops, f64x2.splat(Math.LN2)));
      }
    }

    for (let component = first, at = 0; component < end; component += 2 * COMPONENT, at += 16) {
      const precision = v128.load(normals.precision + at);
      const mass = totals(component + MASS);
      const squares = Pair.affine(totals(component + SECOND), mass, f64x2.splat(spread));
      Normals.add(normals.gradientLogWeight + at, mass);
      Normals.add(normals.gradientMean + at, f64x2.mul(precision, totals(component + FIRST)));
      Normals.add(
        normals.gradientLogPrecision + at,
        f64x2.mul(f64x2.splat(0.5), f64x2.sub(mass, f64x2.mul(precision, squares))),
      );
    }
  }
  return withValue ? Pair.total(value) + rows * peak : 0;
}

/** The sums of the quad at `address` and of the next component's. */
function totals(address: usize): v128 {
  return f64x2(
    Pair.total(Rows.fold(v128.load(address))),
    Pair.total(Rows.fold(v128.load(address, COMPONENT))),
  );
}
