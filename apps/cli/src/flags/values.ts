import { InvalidArgumentError } from "commander";
import { isNumber } from "./is-number";

const MOST_POINTS = 100_000;

export function number(text: string): number {
  if (isNumber(text)) return Number(text);
  throw new InvalidArgumentError("Give a number such as 2.5, with a decimal point and no separators.");
}

export function wholeNumber(text: string): number {
  if (isNumber(text) && Number.isInteger(Number(text)) && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("Give a whole number, 0 or more.");
}

export function level(text: string): number {
  if (isNumber(text) && Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError("Give a probability between 0 and 1, such as 0.9.");
}

/** `A:B:N`, as N equally spaced points with both ends. */
function grid(text: string, room: number): number[] {
  const parts = text.split(":");
  const [from, to, length] = parts.map(Number);
  if (
    parts.length !== 3 ||
    !parts.every(isNumber) ||
    !Number.isInteger(length) ||
    length < (from === to ? 1 : 2)
  ) {
    throw new InvalidArgumentError(
      "Write a grid as FROM:TO:POINTS with at least 2 points, such as 0:10:101.",
    );
  }
  if (length > room) throw new InvalidArgumentError(`Give at most ${MOST_POINTS} points.`);
  // 15 digits make 0.1:0.5:5 hold 0.3, and not 0.30000000000000004.
  const inner = (i: number) => Number(((from * (length - 1 - i) + to * i) / (length - 1)).toPrecision(15));
  return Array.from({ length }, (_, i) => (i === 0 ? from : i === length - 1 ? to : inner(i)));
}

/** Numbers and grids, separated by commas. A repeated flag adds to `earlier`. */
export function points(text: string, earlier: readonly number[] = []): number[] {
  const list = [...earlier];
  for (const item of text.split(",")) {
    if (item.includes(":")) for (const point of grid(item, MOST_POINTS - list.length)) list.push(point);
    else if (isNumber(item)) list.push(Number(item));
    else throw new InvalidArgumentError("Give numbers such as -1.5,0,2, or a grid FROM:TO:POINTS.");
  }
  return list;
}

export type Interval = readonly [lower: number, upper: number];

/** `A:B` intervals, separated by commas. An end that is empty or `inf` is open. */
export function intervals(text: string, earlier: readonly Interval[] = []): Interval[] {
  const end = (part: string, open: number) => {
    if (part.trim() === "") return open;
    if (/^[+-]?inf(inity)?$/i.test(part.trim())) return part.includes("-") ? -Infinity : Infinity;
    return isNumber(part) ? Number(part) : NaN;
  };
  const parsed = text.split(",").map((item): Interval => {
    const parts = item.split(":");
    const [lower, upper] =
      parts.length === 2 ? [end(parts[0], -Infinity), end(parts[1], Infinity)] : [NaN, NaN];
    if (lower <= upper) return [lower, upper];
    throw new InvalidArgumentError("Write an interval as A:B with A below B, such as 10:20 or 10:inf.");
  });
  return [...earlier, ...parsed];
}

/** A number, JSON, or else the text itself, which the model's schema reads as a law. */
export function modelValue(text: string): unknown {
  if (isNumber(text)) return Number(text);
  if (/^\s*[+-]?[\d.]/.test(text)) return number(text);
  if (!text.trimStart().startsWith("{")) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`Write JSON inside single quotes, such as '{"link": "normal(0, 1)"}'.`);
  }
}

/** `N`, or `MIN:MAX` for a random depth. */
export function depth(text: string): number | { min: number; max: number } {
  const parts = text.split(":");
  if (parts.length > 2 || !parts.every(isNumber)) {
    throw new InvalidArgumentError("Give a whole number such as 4, or a range such as 1:6.");
  }
  const [min, max] = parts.map(Number);
  return parts.length === 1 ? min : { min, max };
}
