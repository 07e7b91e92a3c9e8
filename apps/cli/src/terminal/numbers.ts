import type { Estimate } from "@dsba/fit";

/** A rounded count with thousands separators. `toLocaleString` would spend longer loading its locale. */
export function count(value: number): string {
  return Number.isFinite(value) ? String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",") : "n/a";
}

export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function fixed(value: number, decimals: number): string {
  return Number.isNaN(value) ? "n/a" : value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

export function significant(value: number, digits: number): string {
  return Number.isNaN(value) ? "n/a" : String(Number(value.toPrecision(digits)));
}

export function percent(probability: number): string {
  return `${significant(100 * probability, 10)}%`;
}

/** `value`, down to the decimal place of `step`'s first digit. */
export function toStep(value: number, step: number): string {
  if (!(step > 0 && step < Infinity && Number.isFinite(value))) return significant(value, 6);
  const place = Math.floor(Math.log10(step) + 1e-9);
  if (place >= -7 && Math.abs(value) < 1e10) return fixed(value, Math.max(0, -place));
  const digits = Math.floor(Math.log10(Math.abs(value))) - place;
  return digits < 0 ? "0" : value.toExponential(Math.min(16, digits));
}

/** An estimate and its interval, with two digits of the distance to the nearer end. */
export function estimateCells({ estimate, lower, upper }: Estimate): [estimate: string, interval: string] {
  const step = (Math.min(estimate - lower, upper - estimate) || upper - lower) / 10;
  return [
    toStep(estimate, Math.abs(step)),
    `${toStep(lower, Math.abs(step))} to ${toStep(upper, Math.abs(step))}`,
  ];
}
