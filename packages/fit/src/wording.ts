import type { Estimate } from "./posterior/estimate";

/** Separates the thousands of each number in `text`. `toLocaleString` would spend longer loading its locale. */
export function withSeparators(text: string): string {
  return text.replace(/(?<![.\d])\d{4,}/g, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));
}

export function integerText(value: number): string {
  return Number.isFinite(value) ? withSeparators(String(Math.round(value))) : "n/a";
}

/** "1 observation", "2,000 observations". */
export function countText(count: number, noun: string): string {
  return `${integerText(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;
}

export function decimalText(value: number, decimals: number): string {
  return Number.isNaN(value) ? "n/a" : value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

export function significantText(value: number, digits: number): string {
  return Number.isNaN(value) ? "n/a" : String(Number(value.toPrecision(digits)));
}

export function percentText(share: number, digits = 10): string {
  return `${significantText(100 * share, digits)}%`;
}

/** `value`, down to the decimal place of `step`'s first digit. */
export function stepText(value: number, step: number): string {
  if (!(step > 0 && step < Infinity && Number.isFinite(value))) return significantText(value, 10);
  const place = Math.floor(Math.log10(step) + 1e-9);
  if (place >= -7 && Math.abs(value) < 1e10) return decimalText(value, Math.max(0, -place));
  const digits = Math.floor(Math.log10(Math.abs(value))) - place;
  return digits < 0 ? "0" : value.toExponential(Math.min(16, digits));
}

/** `value` with enough digits to show a change of a hundredth of `scale`. */
export function scaleText(value: number, scale: number): string {
  const digits = 3 + Math.ceil(Math.log10(Math.abs(value) / scale));
  return significantText(value, Math.min(17, Math.max(3, digits)));
}

/** An estimate and its interval, to two digits of the interval's shorter arm. */
export function estimateTexts({ estimate, lower, upper }: Estimate): [estimate: string, interval: string] {
  const step = Math.abs(Math.min(estimate - lower, upper - estimate) || upper - lower) / 10;
  return [stepText(estimate, step), `${stepText(lower, step)} to ${stepText(upper, step)}`];
}

/** The groups' notes, each once. One that only some groups have starts with their names, as `listed` writes them. */
export function sharedNotes(
  groups: readonly (readonly [name: string, notes: readonly string[]])[],
  listed: (names: readonly string[]) => string,
): string[] {
  const namesOf = new Map<string, string[]>();
  for (const [name, notes] of groups) {
    for (const note of notes) namesOf.set(note, [...(namesOf.get(note) ?? []), name]);
  }
  return Array.from(namesOf, ([note, names]) =>
    names.length === groups.length ? note : `${listed(names)}: ${note}`,
  );
}
