// The seven-point Gauss–Lobatto rule on [0, 1]. It samples both ends, so no jump can hide beside one.
export const LOBATTO_NODES = [
  0, 0.08488805186071653, 0.2655756032646429, 0.5, 0.7344243967353571, 0.9151119481392835, 1,
];
export const LOBATTO_WEIGHTS = [
  0.023809523809523808, 0.13841302368078298, 0.2158726906049313, 0.2438095238095238, 0.2158726906049313,
  0.13841302368078298, 0.023809523809523808,
];

const MAX_SPLITS = 50_000;

/** A quadrature rule, and a test of its value on a panel against its values on the two halves. */
interface PanelRule<Value> {
  evaluate(from: number, to: number): Value;
  agrees(whole: Value, left: Value, right: Value, from: number, to: number): boolean;
}

/**
 * Halves the panels between `edges`, widest first, until the rule agrees with itself on each, and hands
 * every final panel to `accept`, in no particular order. After 50,000 splits the rest are handed over
 * as unresolved.
 */
export function refinePanels<Value>(
  edges: ArrayLike<number>,
  rule: PanelRule<Value>,
  accept: (from: number, value: Value, resolved: boolean) => void,
): void {
  const queue: { from: number; to: number; value: Value }[] = [];
  const visit = (from: number, to: number, whole: Value): void => {
    const middle = from + (to - from) / 2;
    if (!(from < middle && middle < to)) return accept(from, whole, true);
    const left = rule.evaluate(from, middle);
    const right = rule.evaluate(middle, to);
    const resolved = rule.agrees(whole, left, right, from, to);
    if (!resolved && queue.length < 2 * (MAX_SPLITS + edges.length)) {
      queue.push({ from, to: middle, value: left }, { from: middle, to, value: right });
    } else {
      accept(from, left, resolved);
      accept(middle, right, resolved);
    }
  };
  for (let i = 1; i < edges.length; i++) visit(edges[i - 1], edges[i], rule.evaluate(edges[i - 1], edges[i]));
  for (const { from, to, value } of queue) visit(from, to, value);
}
