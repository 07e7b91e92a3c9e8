export function approximately(value: number, digits: number): string {
  return String(Number(value.toPrecision(digits)));
}

/** `value` with enough digits to show a change of a hundredth of `scale`. */
export function toScale(value: number, scale: number): string {
  const digits = 3 + Math.ceil(Math.log10(Math.abs(value) / scale));
  return approximately(value, Math.min(17, Math.max(3, digits)));
}

/** "1 observation", "2 observations". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
