const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Whether this is a finite decimal number. `Number` alone would also take "", "0x10" and "Infinity". */
export function isNumber(text: string): boolean {
  return DECIMAL.test(text.trim()) && Number.isFinite(Number(text));
}
