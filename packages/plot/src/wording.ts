import * as plain from "@dsba/fit";

/** The terminal's numbers as a page shows them: with thousands separators and a true minus sign. */
function typeset(text: string): string {
  return plain.withSeparators(text).replaceAll("e+", "e").replaceAll("-", "−").replaceAll("Infinity", "∞");
}

export function numberText(value: number, digits = 3): string {
  const rounded = Number(value.toPrecision(digits));
  const extreme = rounded !== 0 && (Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e9);
  return typeset(extreme ? rounded.toExponential() : plain.significantText(value, digits));
}

export function decimalText(value: number, decimals: number): string {
  return typeset(plain.decimalText(value, decimals));
}

export function percentText(share: number, digits = 4): string {
  return typeset(plain.percentText(share, digits));
}

export function estimateTexts(estimate: plain.Estimate): [estimate: string, interval: string] {
  const [middle, interval] = plain.estimateTexts(estimate);
  return [typeset(middle), typeset(interval)];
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
