import { Pair } from "./pair";

// One panel, as `src/segment-masses.ts` lays it out: four pairs of points, each as t₁, t₂ and the log of the
// panel's width times the Jacobian; then its ends in x, the bytes to the panel after its subtree, its segment,
// and the weight of curvature in its roughness.
const ENDS = 0;
const GAUSS_2 = 48;
const GAUSS_4_INNER = 96;
const GAUSS_4_OUTER = 144;
const LOWER = 192;
const UPPER = 200;
const SUBTREE = 208;
const SEGMENT = 212;
const BEND = 216;
const PANEL = 224;

const GAUSS_WEIGHTS = memory.data<f64>([0.5, 0.32607257743127305, 0.17392742256872692], 16);
/** A panel whose log mass is below this is left out. */
const NEGLIGIBLE = -70.0;
/** The mass that the segment of a component's mean always has, which is all of it if the nodes miss the rest. */
const TRACE = 1e-250;

class Panel {
  @inline static exponent(points: usize, a: v128, b: v128, c: v128): v128 {
    const linear = Pair.affine(f64x2.add(a, v128.load(points, 32)), b, v128.load(points));
    return Pair.affine(linear, c, v128.load(points, 16));
  }

  @inline static add(address: usize, terms: v128): void {
    store<f64>(address, load<f64>(address) + Pair.total(terms));
  }
}

/**
 * Writes each component's ∫k, ∫t₁·k and ∫t₂·k over each segment to `moments`, the factor that brings its total to
 * its weight to `scales`, and the mixture's mass in each segment to `masses`. `segments` is even.
 *
 * A panel's roughness is (h/σ)²(z² + 4) for a normal of sd σ, z sds from a panel of width h. Up to `smooth` it
 * takes the two-point Gauss rule, up to `rough` the four-point rule, and beyond that its halves are visited. Both
 * limits widen where there is little mass.
 */
export function segmentMasses(
  panels: usize,
  panelCount: i32,
  a: usize,
  b: usize,
  c: usize,
  mean: usize,
  weight: usize,
  components: i32,
  moments: usize,
  scales: usize,
  masses: usize,
  segments: i32,
  smooth: f64,
  rough: f64,
): void {
  const stride = segments * 8;
  memory.fill(moments, 0, 3 * stride * components);
  memory.fill(masses, 0, stride);
  for (let at = 0, row = moments; at < components * 8; at += 8, row += 3 * stride) {
    const A = v128.load64_splat(a + at);
    const B = v128.load64_splat(b + at);
    const C = v128.load64_splat(c + at);
    const theta = load<f64>(mean + at);
    let total = f64x2.splat(TRACE / 2);
    let home = row;
    for (let panel = panels; panel < panels + panelCount * PANEL;) {
      const current = panel;
      const subtree = load<i32>(current, SUBTREE);
      panel += subtree;
      const target = row + (load<i32>(current, SEGMENT) << 3);
      const ends = Panel.exponent(current + ENDS, A, B, C);
      let top = f64x2.extract_lane(f64x2.pmax(ends, v128.shuffle<f64>(ends, ends, 1, 0)), 0);
      if (i32(theta > load<f64>(current, LOWER)) & i32(theta <= load<f64>(current, UPPER))) {
        top = 0;
        home = target;
      }
      if (top < NEGLIGIBLE) continue;

      const middle = Panel.exponent(current + GAUSS_2, A, B, C);
      const drop = f64x2.extract_lane(ends, 0) - f64x2.extract_lane(ends, 1);
      const roughness = drop * drop + load<f64>(current, BEND) * abs(Pair.total(f64x2.sub(middle, ends)));
      const slack = 1 + abs(top) * 0.05;
      let mass: v128, first: v128, second: v128;
      if (roughness <= smooth * slack * slack) {
        mass = f64x2.mul(Pair.exp(middle), Pair.constant(GAUSS_WEIGHTS, 0));
        first = f64x2.mul(mass, v128.load(current, GAUSS_2));
        second = f64x2.mul(mass, v128.load(current, GAUSS_2 + 16));
      } else if (roughness > rough * slack * slack && subtree > PANEL) {
        panel = current + PANEL;
        continue;
      } else {
        const innerPoints = current + GAUSS_4_INNER;
        const outerPoints = current + GAUSS_4_OUTER;
        const inner = f64x2.mul(
          Pair.exp(Panel.exponent(innerPoints, A, B, C)),
          Pair.constant(GAUSS_WEIGHTS, 1),
        );
        const outer = f64x2.mul(
          Pair.exp(Panel.exponent(outerPoints, A, B, C)),
          Pair.constant(GAUSS_WEIGHTS, 2),
        );
        mass = f64x2.add(inner, outer);
        first = Pair.affine(f64x2.mul(inner, v128.load(innerPoints)), outer, v128.load(outerPoints));
        second = Pair.affine(f64x2.mul(inner, v128.load(innerPoints, 16)), outer, v128.load(outerPoints, 16));
      }
      total = f64x2.add(total, mass);
      Panel.add(target, mass);
      Panel.add(target + stride, first);
      Panel.add(target + 2 * stride, second);
    }
    store<f64>(home, load<f64>(home) + TRACE);

    const scale = load<f64>(weight + at) / Pair.total(total);
    store<f64>(scales + at, scale);
    for (let s = 0; s < stride; s += 16)
      v128.store(masses + s, Pair.affine(v128.load(masses + s), f64x2.splat(scale), v128.load(row + s)));
  }
}

/**
 * After `segmentMasses`: each component's share R of Σ slope·mass, and that sum's derivatives in b and c with the
 * component's total held at its weight w, which are Σ (slope − R/w)·∫t·k.
 */
export function segmentGradient(
  moments: usize,
  scales: usize,
  weight: usize,
  components: i32,
  slopes: usize,
  segments: i32,
  share: usize,
  byFirst: usize,
  bySecond: usize,
): void {
  const stride = segments * 8;
  for (let at = 0, row = moments; at < components * 8; at += 8, row += 3 * stride) {
    let sum = f64x2.splat(0);
    for (let s = 0; s < stride; s += 16) sum = Pair.affine(sum, v128.load(slopes + s), v128.load(row + s));
    const scale = load<f64>(scales + at);
    const responsibility = scale * Pair.total(sum);
    const average = f64x2.splat(scale > 0 ? responsibility / load<f64>(weight + at) : 0);
    let first = f64x2.splat(0);
    let second = first;
    for (let s = 0; s < stride; s += 16) {
      const centred = f64x2.sub(v128.load(slopes + s), average);
      first = Pair.affine(first, centred, v128.load(row + stride + s));
      second = Pair.affine(second, centred, v128.load(row + 2 * stride + s));
    }
    store<f64>(share + at, responsibility);
    store<f64>(byFirst + at, scale * Pair.total(first));
    store<f64>(bySecond + at, scale * Pair.total(second));
  }
}
