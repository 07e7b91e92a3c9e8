import { Pair } from "./pair";

// For the default base laws: each node as H⁻¹ of its `tails`, and its `slope` 1/h(node).

// Wichura's (1988) rational functions for the normal quantile: numerator and denominator in turn, by rising power.
const CENTRE = memory.data<f64>(
  [
    3.3871328727963665, 1.0, 133.14166789178438, 42.31333070160091, 1971.5909503065513, 687.1870074920579,
    13731.69376550946, 5394.196021424751, 45921.95393154987, 21213.794301586597, 67265.7709270087,
    39307.89580009271, 33430.57558358813, 28729.085735721943, 2509.0809287301227, 5226.495278852854,
  ],
  16,
);
const NEAR_TAIL = memory.data<f64>(
  [
    1.4234371107496835, 1.0, 4.630337846156546, 2.053191626637759, 5.769497221460691, 1.6763848301838038,
    3.6478483247632045, 0.6897673349851, 1.2704582524523684, 0.14810397642748008, 0.2417807251774506,
    0.015198666563616457, 0.022723844989269184, 0.0005475938084995345, 0.0007745450142783414,
    1.0507500716444169e-9,
  ],
  16,
);
const FAR_TAIL = memory.data<f64>(
  [
    6.657904643501103, 1.0, 5.463784911164114, 0.599832206555888, 1.7848265399172913, 0.1369298809227358,
    0.29656057182850487, 0.014875361290850615, 0.026532189526576124, 0.0007868691311456133,
    0.0012426609473880784, 1.8463183175100548e-5, 2.7115555687434876e-5, 1.421511758316446e-7,
    2.0103343992922881e-7, 2.0442631033899397e-15,
  ],
  16,
);

export function logisticNodes(
  tails: usize,
  nodes: usize,
  slope: usize,
  size: i32,
  centre: f64,
  width: f64,
): void {
  const one = f64x2.splat(1);
  for (let at = 0; at < size * 8; at += 16) {
    const first = v128.load(tails + at * 2);
    const second = v128.load(tails + at * 2, 16);
    const below = v128.shuffle<f64>(first, second, 0, 2);
    const inverse = f64x2.div(one, f64x2.mul(below, v128.shuffle<f64>(first, second, 1, 3)));
    v128.store(nodes + at, f64x2.mul(f64x2.mul(below, inverse), below));
    v128.store(slope + at, f64x2.mul(f64x2.splat(width), inverse));
  }
  for (let at = 0; at < size * 8; at += 16) {
    v128.store(
      nodes + at,
      Pair.affine(f64x2.splat(centre), f64x2.splat(width), Pair.log(v128.load(nodes + at))),
    );
  }
}

export function normalNodes(
  tails: usize,
  nodes: usize,
  slope: usize,
  size: i32,
  centre: f64,
  width: f64,
): void {
  // `nodes` holds √(−log of the smaller tail), then the standard quantile z, then the node.
  for (let at = 0; at < size * 8; at += 16) {
    const first = v128.load(tails + at * 2);
    const second = v128.load(tails + at * 2, 16);
    const tail = f64x2.pmin(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
    v128.store(nodes + at, f64x2.sqrt(f64x2.neg(Pair.log(tail))));
  }
  for (let at = 8; at < size * 8; at += 8) {
    const offset = 0.5 * (load<f64>(tails + at * 2) - load<f64>(tails + at * 2, 8));
    const radius = load<f64>(nodes + at);
    const central = abs(offset) <= 0.425;
    const table = central ? CENTRE : radius <= 5 ? NEAR_TAIL : FAR_TAIL;
    const x = f64x2.splat(central ? 0.180625 - offset * offset : radius - (radius <= 5 ? 1.6 : 5));
    let both = v128.load(table, 112);
    for (let term = 96; term >= 0; term -= 16) both = Pair.affine(v128.load(table + term), both, x);
    const ratio = f64x2.extract_lane(both, 0) / f64x2.extract_lane(both, 1);
    store<f64>(nodes + at, central ? offset * ratio : copysign(ratio, offset));
  }
  const peakSlope = f64x2.splat(width * sqrt<f64>(2 * Math.PI));
  for (let at = 0; at < size * 8; at += 16) {
    const z = v128.load(nodes + at);
    v128.store(slope + at, f64x2.mul(peakSlope, Pair.exp(f64x2.mul(f64x2.splat(0.5), f64x2.mul(z, z)))));
    v128.store(nodes + at, Pair.affine(f64x2.splat(centre), f64x2.splat(width), z));
  }
}
