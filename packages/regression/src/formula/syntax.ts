import { InputError } from "@dsba/sba-core";
import { regressionLimits } from "../limits";

/** A piece of a formula, as R's grammar reads it. It is only ever data. */
export type Expression =
  | { readonly type: "number"; readonly value: number }
  | { readonly type: "name"; readonly name: string }
  | { readonly type: "call"; readonly name: string; readonly arguments: readonly Expression[] }
  | { readonly type: "brackets"; readonly inner: Expression }
  | { readonly type: "sign"; readonly operator: string; readonly inner: Expression }
  | {
      readonly type: "binary";
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
    };

interface Token {
  readonly type: "number" | "name" | "symbol" | "end";
  readonly text: string;
  readonly at: number;
}

const TOKEN = /((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|([\p{L}._][\p{L}\p{M}\p{N}._]*)|`([^`]+)`|(\S)/gu;
const PRECEDENCE: Readonly<Record<string, number>> = {
  "|": 1,
  "+": 2,
  "-": 2,
  "*": 3,
  "/": 3,
  ":": 4,
  "^": 6,
};
const SIGN_PRECEDENCE = 5;

export const formulaError = (message: string) => new InputError(`the formula ${message}`, "formula");

function tokenise(text: string): Token[] {
  const tokens = Array.from(
    text.matchAll(TOKEN),
    ({ 1: number, 2: name, 3: quoted, 4: symbol, index }): Token => {
      const type = number ? "number" : symbol ? "symbol" : "name";
      return { type, text: number ?? name ?? quoted ?? symbol, at: index };
    },
  );
  if (tokens.length > regressionLimits.formulaTokens)
    throw formulaError(`has over ${regressionLimits.formulaTokens} names and symbols; shorten it`);
  return [...tokens, { type: "end", text: "", at: text.length }];
}

/** The two sides of `left ~ right`, by precedence climbing. */
export function parseSides(text: string): { left?: Expression; right: Expression } {
  const tokens = tokenise(text);
  let next = 0;
  const take = (symbol: string) =>
    tokens[next].type === "symbol" && tokens[next].text === symbol && ++next > 0;
  const unexpected = (wanted: string) => {
    const { type, text, at } = tokens[next];
    const found = type === "end" ? "ends" : `has ${JSON.stringify(text.slice(0, 60))} at character ${at + 1}`;
    return formulaError(
      `${found} where ${wanted} belongs; write it as in "y ~ x + (1 | group)", with \`back-quotes\` around an unusual name`,
    );
  };
  const closed = <Inner>(inner: Inner) => {
    if (!take(")")) throw unexpected('")"');
    return inner;
  };

  function operand(depth: number): Expression {
    if (depth > regressionLimits.formulaNesting)
      throw formulaError(`nests over ${regressionLimits.formulaNesting} deep; simplify it`);
    const { type, text } = tokens[next];
    if (take("-") || take("+"))
      return { type: "sign", operator: text, inner: climb(SIGN_PRECEDENCE, depth + 1) };
    if (take("(")) return closed({ type: "brackets", inner: climb(0, depth + 1) });
    if (type !== "number" && type !== "name") throw unexpected("a name");
    next++;
    if (type === "number") return { type, value: Number(text) };
    if (!take("(")) return { type, name: text };
    const list = [climb(0, depth + 1)];
    while (take(",")) list.push(climb(0, depth + 1));
    return closed({ type: "call", name: text, arguments: list });
  }

  function climb(least: number, depth: number): Expression {
    let left = operand(depth);
    for (;;) {
      const { type, text: operator } = tokens[next];
      if (type !== "symbol" || !(PRECEDENCE[operator] > least)) return left;
      next++;
      const right = climb(operator === "^" ? SIGN_PRECEDENCE : PRECEDENCE[operator], depth + 1);
      left = { type: "binary", operator, left, right };
    }
  }

  const left = tokens[0].text === "~" ? undefined : climb(0, 0);
  if (!take("~")) throw unexpected('"~"');
  const right = climb(0, 0);
  if (tokens[next].type !== "end") throw unexpected("an operator");
  return { left, right };
}
