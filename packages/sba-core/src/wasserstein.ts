import { InputError } from "./input-error";
import type { Measure } from "./measure";
import { asMeasure } from "./measures/discrete";
import { nextDown, nextUp } from "./numerics/neighbours";
import { LOBATTO_NODES, LOBATTO_WEIGHTS, refinePanels } from "./numerics/panels";
import { distinct } from "./numerics/search";

const SMALLEST_TAIL = 2 ** -1000;

/** ∫ (|Q₁ − Q₂| / unit)^order over tail probabilities in (0, ½), cut wherever either measure has an atom. */
function tailCost(first: Measure, second: Measure, order: number, unit: number, fromAbove: boolean): number {
  const point = (measure: Measure, p: number): number =>
    fromAbove ? measure.upperQuantile(p) : measure.quantile(p);
  const cost = (x: number, y: number): number => {
    const distance = Math.abs(x - y);
    // Quantiles that agree to rounding are equal; far in a heavy tail their noise would dominate.
    return distance > 8 * Number.EPSILON * Math.abs(x) ? (distance / unit) ** order : 0;
  };
  const evaluate = (from: number, to: number): number => {
    const start = nextUp(from);
    const end = Math.max(start, nextDown(to));
    const [x0, x1, y0, y1] = [
      point(first, start),
      point(first, end),
      point(second, start),
      point(second, end),
    ];
    if (x0 === x1 && y0 === y1) return (to - from) * cost(x0, y0);
    let sum = LOBATTO_WEIGHTS[0] * (cost(x0, y0) + cost(x1, y1));
    for (let k = 1; k < LOBATTO_NODES.length - 1; k++) {
      const p = start + (end - start) * LOBATTO_NODES[k];
      sum += LOBATTO_WEIGHTS[k] * cost(x0 === x1 ? x0 : point(first, p), y0 === y1 ? y0 : point(second, p));
    }
    return (to - from) * sum;
  };

  const edges: number[] = [];
  for (const measure of [first, second]) {
    const atoms = measure.atoms ?? [];
    for (let i = 0; i < atoms.length; i++) {
      for (const x of [nextDown(atoms[i]), atoms[i]]) {
        const p = fromAbove ? measure.survival(x) : measure.cdf(x);
        if (p > SMALLEST_TAIL && p < 0.5 && p !== edges.at(-1)) edges.push(p);
      }
    }
  }
  // Octaves of the tail, until they stop mattering. If they never do, the integral diverges.
  const lightest = edges.reduce((least, p) => Math.min(least, p), 2 ** -60);
  let rough = 0;
  let octave = 0;
  let p = 0.5;
  for (; p > SMALLEST_TAIL && (p >= lightest || octave > 1e-16 * rough); p /= 2) {
    const next = evaluate(p / 2, p);
    if (next === Infinity) break;
    edges.push(p);
    rough += octave = next;
  }
  if (octave > 1e-6 * rough || p === 0.5) return Infinity;
  edges.push(p);

  let total = 0;
  const floor = (1e-11 * rough) / edges.length;
  const agrees = (whole: number, left: number, right: number): boolean =>
    Math.abs(whole - left - right) <= 1e-10 * whole + floor;
  refinePanels(
    distinct(Float64Array.from(edges).sort()),
    { evaluate, agrees },
    (_, value) => (total += value),
  );
  return total;
}

/**
 * The Wasserstein distance W_p = (∫₀¹ |Q₁(u) − Q₂(u)|ᵖ du)^(1/p) between two measures or samples, for any
 * order p ≥ 1. It is exact between discrete measures, found by adaptive quadrature otherwise, and
 * Infinity when the integral diverges.
 */
export function wasserstein(
  first: Measure | ArrayLike<number>,
  second: Measure | ArrayLike<number>,
  order = 1,
): number {
  if (!(order >= 1 && order < Infinity)) {
    throw new InputError(`the order is ${order}; give a finite number that is 1 or more`, "order");
  }
  const a = asMeasure(first);
  const b = asMeasure(second);
  if (Number.isFinite(a.mean) !== Number.isFinite(b.mean)) return Infinity;
  if (order >= 2 && Number.isFinite(a.variance) !== Number.isFinite(b.variance)) return Infinity;
  // Distances are measured in a typical one, so that high powers neither overflow nor vanish.
  const unit =
    Math.max(...[1e-6, 0.3, 0.5, 0.7, 1 - 1e-6].map((p) => Math.abs(a.quantile(p) - b.quantile(p)))) || 1;
  return unit * (tailCost(a, b, order, unit, false) + tailCost(a, b, order, unit, true)) ** (1 / order);
}
