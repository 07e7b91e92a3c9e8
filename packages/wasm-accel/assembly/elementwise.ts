import { Pair } from "./pair";

// Arrays are padded to an even length, so these loops need no remainder.

export function exp(x: usize, result: usize, length: i32): void {
  for (let at = 0; at < length * 8; at += 16) v128.store(result + at, Pair.exp(v128.load(x + at)));
}

export function log(x: usize, result: usize, length: i32): void {
  for (let at = 0; at < length * 8; at += 16) v128.store(result + at, Pair.log(v128.load(x + at)));
}

const STIRLING = memory.data<f64>(
  [
    1.0, 0.5, 0.9189385332046728, 7.0, 8.0, 6.0, 10.0, 12.0, 4.0, 1e30,
    // B(2k) / (2k (2k − 1)), for k from 1 to 6
    0.08333333333333333, -0.002777777777777778, 0.0007936507936507937, -0.0005952380952380953,
    0.0008417508417508417, -0.0019175269175269176,
    // B(2k) / 2k
    0.08333333333333333, -0.008333333333333333, 0.003968253968253968, -0.004166666666666667,
    0.007575757575757576, -0.021092796092796094,
  ],
  16,
);

/**
 * log Γ(x) = log Γ(x + 8) − log P and ψ(x) = ψ(x + 8) − P′/P, with P = x (x + 1) ⋯ (x + 7) and Stirling's
 * series at x + 8. With y = x (x + 7), P = y (y + 6)(y + 10)(y + 12). The absolute error is near 1e-14.
 */
export function logGamma(x: usize, result: usize, digamma: usize, length: i32): void {
  for (let at = 0; at < length * 8; at += 16) {
    const value = v128.load(x + at);
    const capped = f64x2.pmin(value, Pair.constant(STIRLING, 9));
    const shifted = f64x2.add(capped, Pair.constant(STIRLING, 3));
    const y = f64x2.mul(capped, shifted);
    const y6 = f64x2.add(y, Pair.constant(STIRLING, 5));
    const y10 = f64x2.add(y, Pair.constant(STIRLING, 6));
    const y12 = f64x2.add(y, Pair.constant(STIRLING, 7));
    const first = f64x2.mul(y, y6);
    const second = f64x2.mul(y10, y12);
    const product = f64x2.mul(first, second);
    const slopeInY = Pair.affine(f64x2.mul(f64x2.add(y, y6), second), f64x2.add(y10, y12), first);
    const slope = f64x2.mul(slopeInY, f64x2.add(capped, shifted));

    const z = f64x2.add(value, Pair.constant(STIRLING, 4));
    const logZ = Pair.log(z);
    const w = f64x2.div(Pair.constant(STIRLING, 0), z);
    const w2 = f64x2.mul(w, w);
    const w4 = f64x2.mul(w2, w2);
    const half = Pair.constant(STIRLING, 1);

    const logTail = Pair.affine(Pair.linear(STIRLING, 12, w2), Pair.linear(STIRLING, 14, w2), w4);
    const logSeries = Pair.affine(Pair.linear(STIRLING, 10, w2), logTail, w4);
    const leading = Pair.affine(f64x2.sub(Pair.constant(STIRLING, 2), z), f64x2.sub(z, half), logZ);
    v128.store(result + at, f64x2.sub(Pair.affine(leading, logSeries, w), Pair.log(product)));

    const psiTail = Pair.affine(Pair.linear(STIRLING, 18, w2), Pair.linear(STIRLING, 20, w2), w4);
    const psiSeries = Pair.affine(Pair.linear(STIRLING, 16, w2), psiTail, w4);
    const psi = f64x2.sub(logZ, f64x2.mul(w, Pair.affine(half, psiSeries, w)));
    v128.store(digamma + at, f64x2.sub(psi, f64x2.div(slope, product)));
  }
}
