import type { Estimate } from "@dsba/fit";

/** A number for a reader, with thousands separators and a true minus sign. */
export function numberText(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "n/a";
  const size = Math.abs(Number(value.toPrecision(digits)));
  const extreme = size > 0 && (size < 1e-4 || size >= 1e9) && size < Infinity;
  const text = extreme
    ? Number(value.toPrecision(digits)).toExponential().replace("+", "")
    : (value + 0).toLocaleString("en-US", { maximumSignificantDigits: digits });
  return text.replaceAll("-", "−");
}

export function decimalText(value: number, decimals: number): string {
  if (Number.isNaN(value)) return "n/a";
  const format = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return (Number(value.toFixed(decimals)) + 0).toLocaleString("en-US", format).replace("-", "−");
}

export function percentText(share: number, digits = 4): string {
  return `${numberText(100 * share, digits)}%`;
}

export function countText(count: number, noun: string): string {
  return `${decimalText(count, 0)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;
}

/** An estimate and its interval, to two digits of the interval's shorter arm. */
export function estimateTexts({ estimate, lower, upper }: Estimate): [estimate: string, interval: string] {
  const arm = Math.abs(Math.min(estimate - lower, upper - estimate) || upper - lower);
  const place = Math.floor(Math.log10(arm)) - 1;
  const text = (value: number) => {
    if (!Number.isFinite(place) || value === 0) return numberText(value, 10);
    if (Math.abs(place) <= 6) return decimalText(value, Math.max(0, -place));
    return numberText(value, Math.min(16, Math.max(1, Math.floor(Math.log10(Math.abs(value))) - place + 1)));
  };
  return [text(estimate), `${text(lower)} to ${text(upper)}`];
}

export function shorten(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, Math.max(1, most - 1)).join("")}…` : text;
}

/** A monitored quantity's name in words. */
export function quantityText(name: string): string {
  return name
    .replace(/^density\[(\d)\]$/, "density at decile $1")
    .replace(/^logLikelihood$/, "log-likelihood");
}
