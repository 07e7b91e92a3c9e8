import { Pair } from "./pair";

/**
 * result_i = log Σ_l exp(a_l + b_l·t1_i + c_l·t2_i), in double precision, two points at a time.
 * Components more than 37 below the largest add nothing and are skipped.
 */
export function logMixture(
  t1: usize,
  t2: usize,
  result: usize,
  points: i32,
  a: usize,
  b: usize,
  c: usize,
  components: i32,
  exponents: usize,
): void {
  const negligible = f64x2.splat(-37);
  for (let point = 0; point < points * 8; point += 16) {
    const first = v128.load(t1 + point);
    const second = v128.load(t2 + point);
    let top = f64x2.splat(-f64.MAX_VALUE);
    for (let at = 0; at < components * 8; at += 8) {
      const linear = Pair.affine(v128.load64_splat(a + at), v128.load64_splat(b + at), first);
      const exponent = Pair.affine(linear, v128.load64_splat(c + at), second);
      v128.store(exponents + at * 2, exponent);
      top = f64x2.pmax(top, exponent);
    }
    let sum = f64x2.splat(0);
    for (let at = 0; at < components * 16; at += 16) {
      const relative = f64x2.sub(v128.load(exponents + at), top);
      if (v128.any_true(f64x2.gt(relative, negligible))) sum = f64x2.add(sum, Pair.exp(relative));
    }
    v128.store(result + point, f64x2.add(top, Pair.log(sum)));
  }
}
