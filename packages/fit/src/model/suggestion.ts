import { closest, distance } from "fastest-levenshtein";

/** Says that `name` is not a known `kind`, and offers the nearest known name, or else all of them. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const shown = name.slice(0, 60);
  const nearest = closest(shown, known);
  const isNear = distance(shown.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, nearest.length / 3);
  const advice = isNear ? `did you mean "${nearest}"?` : `use one of ${known.join(", ")}`;
  return `unknown ${kind} ${JSON.stringify(shown)}; ${advice}`;
}
