import { Pair } from "./pair";

// The passes over a barycenter array in heap order; `src/array-pass.ts` has the formulas and the layout.
// `ends` holds two 32-bit node numbers a node, and `tails` the pair H(node), 1 − H(node).

export function splitArray(odds: usize, ends: usize, tails: usize, oneMinusU: usize, size: i32): void {
  const one = f64x2.splat(1);
  for (let node = 2; node < size; node += 2) {
    const ratio = v128.load(odds + ((node - 2) << 3));
    const v = f64x2.div(one, f64x2.add(one, ratio));
    const u = f64x2.mul(ratio, v);
    v128.store(oneMinusU + (node << 3), v);
    // Two siblings lie in (a, m] and (m, b].
    const a = v128.load(tails + (load<i32>(ends + (node << 3)) << 4));
    const m = v128.load(tails + (node << 3));
    const b = v128.load(tails + (load<i32>(ends + (node << 3), 12) << 4));
    const left = Pair.affine(f64x2.mul(v128.shuffle<f64>(v, v, 0, 0), a), v128.shuffle<f64>(u, u, 0, 0), m);
    const right = Pair.affine(f64x2.mul(v128.shuffle<f64>(v, v, 1, 1), m), v128.shuffle<f64>(u, u, 1, 1), b);
    v128.store(tails + (node << 4), left);
    v128.store(tails + (node << 4), right, 16);
  }
}

export function arrayLogPrior(z: usize, oneMinusU: usize, size: i32): f64 {
  let sum = f64x2.splat(0);
  for (let at = 16; at < size * 8; at += 16) {
    const logV = Pair.log(v128.load(oneMinusU + at));
    sum = f64x2.add(sum, f64x2.add(v128.load(z + at - 16), f64x2.add(logV, logV)));
  }
  return Pair.total(sum);
}

export function arrayGradient(
  ends: usize,
  tails: usize,
  oneMinusU: usize,
  nodes: usize,
  slope: usize,
  gradientNode: usize,
  gradientLogMass: usize,
  gradientBelow: usize,
  gradient: usize,
  size: i32,
  power: f64,
): f64 {
  for (let at = size * 4 - 8; at > 0; at -= 8) {
    const children = at << 1;
    const middle = load<f64>(nodes + at);
    const leftGap = middle - load<f64>(nodes + children);
    const rightGap = load<f64>(nodes + children, 8) - middle;
    const leftMass = load<f64>(gradientLogMass + children);
    const rightMass = load<f64>(gradientLogMass + children, 8);
    const product = leftGap * rightGap * (leftGap + rightGap);
    const imbalance = product > 0 ? (rightMass * rightGap - leftMass * leftGap) / product : 0;
    store<f64>(gradientLogMass + at, leftMass + rightMass);
    store<f64>(gradientNode + at, imbalance * (leftGap + rightGap));
    store<f64>(gradientNode + children, load<f64>(gradientNode + children) - imbalance * rightGap);
    store<f64>(gradientNode + children, load<f64>(gradientNode + children, 8) - imbalance * leftGap, 8);
    store<f64>(gradientBelow + at, 0);
  }

  const one = f64x2.splat(1);
  for (let at = size * 8 - 16; at > 0; at -= 16) {
    const a = load<i32>(ends + at) << 3;
    const m = at >> 1;
    const b = load<i32>(ends + at, 12) << 3;
    const v = v128.load(oneMinusU + at);
    const u = f64x2.sub(one, v);
    const inherited = f64x2.replace_lane(
      v128.load64_splat(gradientBelow + at),
      1,
      load<f64>(gradientBelow + at, 8),
    );
    const own = f64x2.replace_lane(v128.load64_splat(gradientNode + at), 1, load<f64>(gradientNode + at, 8));
    const total = Pair.affine(inherited, own, v128.load(slope + at));
    const toLower = f64x2.mul(v, total);
    const toUpper = f64x2.mul(u, total);
    store<f64>(gradientBelow + a, load<f64>(gradientBelow + a) + f64x2.extract_lane(toLower, 0));
    store<f64>(
      gradientBelow + m,
      load<f64>(gradientBelow + m) + f64x2.extract_lane(toUpper, 0) + f64x2.extract_lane(toLower, 1),
    );
    store<f64>(gradientBelow + b, load<f64>(gradientBelow + b) + f64x2.extract_lane(toUpper, 1));

    // H(node) − H(lower end) = H(node)·(1 − H(lower end)) − H(lower end)·(1 − H(node)), accurate in both tails.
    const lowerA = v128.load(tails + (a << 1));
    const lowerM = v128.load(tails + at);
    const left = v128.load(tails + (at << 1));
    const right = v128.load(tails + (at << 1), 16);
    const share = f64x2.sub(
      f64x2.mul(v128.shuffle<f64>(left, right, 0, 2), v128.shuffle<f64>(lowerA, lowerM, 1, 3)),
      f64x2.mul(v128.shuffle<f64>(lowerA, lowerM, 0, 2), v128.shuffle<f64>(left, right, 1, 3)),
    );
    v128.store(
      gradient + at - 16,
      Pair.affine(f64x2.sub(v, u), f64x2.mul(toLower, share), f64x2.splat(power)),
    );
  }
  return power * (load<f64>(gradientNode, 8) + load<f64>(gradientBelow, 8) / load<f64>(slope, 8));
}
