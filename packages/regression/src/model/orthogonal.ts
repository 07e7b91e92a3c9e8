import { InputError } from "@dsba/sba-core";
import { Matrix } from "ml-matrix";
import type { Design } from "../data/design";

/** design = basis·R, with orthonormal columns in `basis`. Coefficients on the basis times R⁻¹ are the design's. */
export interface Orthogonal {
  readonly basis: readonly Float64Array[];
  readonly inverseR: Matrix;
}

/** A column is collinear if the earlier ones leave less than this share of its spread, or of its size. */
const SHARE_OF_SPREAD = 1e-7;
const SHARE_OF_SIZE = 1e-12;
const NAMES_SHOWN = 6;

export function dot(x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}

/** Removes from `values` their projection on an orthonormal basis, twice for accuracy, and returns its coordinates. */
export function project(values: Float64Array, basis: readonly Float64Array[]): number[] {
  const coordinates = basis.map(() => 0);
  for (let pass = 0; pass < 2; pass++) {
    basis.forEach((unit, k) => {
      const length = dot(unit, values);
      coordinates[k] += length;
      for (let i = 0; i < values.length; i++) values[i] -= length * unit[i];
    });
  }
  return coordinates;
}

/** Gram–Schmidt, in O(rows·columns²). The first column that earlier ones explain is refused, with their names. */
export function orthogonalise({ design, names }: Design): Orthogonal {
  const basis: Float64Array[] = [];
  const inverseR = Matrix.zeros(design.length, design.length);
  const sizes = design.map((column) => Math.sqrt(dot(column, column)));
  design.forEach((column, j) => {
    const rest = column.slice();
    const coordinates = project(rest, basis);
    const multiples = coordinates.map((_, k) =>
      coordinates.reduce((sum, c, m) => sum + inverseR.get(k, m) * c, 0),
    );
    const length = Math.sqrt(dot(rest, rest));
    const mean = column.reduce((sum, x) => sum + x, 0) / column.length;
    const spread = Math.sqrt(column.reduce((sum, x) => sum + (x - mean) ** 2, 0));
    if (!(length > SHARE_OF_SPREAD * spread && length > SHARE_OF_SIZE * sizes[j])) {
      const involved = names.filter((_, k) => Math.abs(multiples[k]) * sizes[k] > 1e-6 * sizes[j]);
      throw collinear(names[j], involved, column.length <= j ? column.length : undefined);
    }
    multiples.forEach((multiple, k) => inverseR.set(k, j, -multiple / length));
    inverseR.set(j, j, 1 / length);
    basis.push(rest.map((x) => x / length));
  });
  return { basis, inverseR };
}

function collinear(name: string, others: readonly string[], rows: number | undefined): InputError {
  const more = others.length > NAMES_SHOWN ? ` and ${others.length - NAMES_SHOWN} more` : "";
  const found =
    others.length === 0
      ? "is 0 in every row"
      : `is collinear with ${others.slice(0, NAMES_SHOWN).join(", ")}${more}`;
  const cause = rows === undefined ? "" : `, since there are only ${rows} rows`;
  return new InputError(
    `the column ${name} ${found}${cause}; remove one of their terms from the formula`,
    "formula",
  );
}
