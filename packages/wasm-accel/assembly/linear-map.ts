import { Pair } from "./pair";

// The matrix is stored column after column, and `rows` is a multiple of 4.

/** output = constant + matrix·input. */
export function mapForward(
  matrix: usize,
  rows: i32,
  columns: i32,
  input: usize,
  constant: usize,
  output: usize,
): void {
  const stride = rows * 8;
  memory.copy(output, constant, stride);
  for (let j = 0, column = matrix; j < columns; j++, column += stride) {
    const factor = v128.load64_splat(input + j * 8);
    for (let at = 0; at < stride; at += 32) {
      v128.store(output + at, Pair.affine(v128.load(output + at), v128.load(column + at), factor));
      v128.store(
        output + at,
        Pair.affine(v128.load(output + at, 16), v128.load(column + at, 16), factor),
        16,
      );
    }
  }
}

/** gradient += matrixᵀ·slope. */
export function mapBackward(matrix: usize, rows: i32, columns: i32, slope: usize, gradient: usize): void {
  const stride = rows * 8;
  for (let j = 0, column = matrix; j < columns; j++, column += stride) {
    let even = f64x2.splat(0);
    let odd = even;
    for (let at = 0; at < stride; at += 32) {
      even = Pair.affine(even, v128.load(column + at), v128.load(slope + at));
      odd = Pair.affine(odd, v128.load(column + at, 16), v128.load(slope + at, 16));
    }
    store<f64>(gradient + j * 8, load<f64>(gradient + j * 8) + Pair.total(f64x2.add(even, odd)));
  }
}
