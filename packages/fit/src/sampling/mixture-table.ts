import type { MixtureDraws } from "@dsba/location-scale";
import type { Table } from "./table";

/** A mixture's draws as a table's columns, and back. Only the depths are copied. */
export function mixtureColumns({
  atom,
  weight,
  dispersion,
  pileWeight,
  mean,
  depth,
}: MixtureDraws): Table["columns"] {
  return { atom, weight, dispersion, pileWeight, mean, depth: new Float64Array(depth) };
}

export function mixtureDraws({ rows, columns }: Table): MixtureDraws {
  const { atom, weight, dispersion, pileWeight, mean, depth } = columns;
  return {
    length: rows,
    components: atom.length / rows,
    atom,
    weight,
    dispersion,
    pileWeight,
    mean,
    depth: new Uint8Array(depth),
  };
}
