import { unknownName } from "@dsba/fit";
import { type Expression, formulaError } from "./syntax";

const FUNCTIONS = new Map<string, (x: number) => number>([
  ["log", Math.log],
  ["log2", Math.log2],
  ["log10", Math.log10],
  ["log1p", Math.log1p],
  ["exp", Math.exp],
  ["sqrt", Math.sqrt],
  ["abs", Math.abs],
  ["I", (x) => x],
]);

const OPERATORS: Readonly<Record<string, (x: number, y: number) => number>> = {
  "+": (x, y) => x + y,
  "-": (x, y) => x - y,
  "*": (x, y) => x * y,
  "/": (x, y) => x / y,
  "^": (x, y) => x ** y,
};

const SYNTACTIC = /^(?:\p{L}|\.(?!\d))[\p{L}\p{M}\p{N}._]*$/u;
const RESERVED = /^(?:if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA)$/;

/** A number as R writes it: in scientific notation where that is shorter. */
export function numberLabel(value: number): string {
  const rounded = Number(value.toPrecision(15));
  const scientific = rounded.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
  return scientific.length < String(rounded).length || /e/.test(String(rounded))
    ? scientific
    : String(rounded);
}

/** An expression as R writes it, which is how coefficients are named. */
export function labelOf(expression: Expression): string {
  switch (expression.type) {
    case "number":
      return numberLabel(expression.value);
    case "name":
      return SYNTACTIC.test(expression.name) && !RESERVED.test(expression.name)
        ? expression.name
        : `\`${expression.name}\``;
    case "call":
      return `${expression.name}(${expression.arguments.map(labelOf).join(", ")})`;
    case "brackets":
      return `(${labelOf(expression.inner)})`;
    case "sign":
      return expression.operator + labelOf(expression.inner);
    case "binary": {
      const { operator, left, right } = expression;
      return labelOf(left) + ("/^:".includes(operator) ? operator : ` ${operator} `) + labelOf(right);
    }
  }
}

/** The columns that an expression reads. */
export function namesIn(expression: Expression): string[] {
  switch (expression.type) {
    case "number":
      return [];
    case "name":
      return [expression.name];
    case "call":
      return expression.arguments.flatMap(namesIn);
    case "binary":
      return [...namesIn(expression.left), ...namesIn(expression.right)];
    default:
      return namesIn(expression.inner);
  }
}

/** The function that gives an arithmetic expression's value in a row. Only the functions listed above exist. */
export function arithmetic(
  expression: Expression,
  column: (name: string) => ArrayLike<number>,
): (row: number) => number {
  switch (expression.type) {
    case "number":
      return () => expression.value;
    case "name": {
      const values = column(expression.name);
      return (row) => values[row];
    }
    case "brackets":
      return arithmetic(expression.inner, column);
    case "sign": {
      const inner = arithmetic(expression.inner, column);
      return expression.operator === "-" ? (row) => -inner(row) : inner;
    }
    case "call": {
      const apply = FUNCTIONS.get(expression.name);
      if (!apply)
        throw formulaError(`has the ${unknownName("function", expression.name, [...FUNCTIONS.keys()])}`);
      if (expression.arguments.length > 1)
        throw formulaError(`has ${labelOf(expression)}; give ${expression.name}() one argument`);
      const inner = arithmetic(expression.arguments[0], column);
      return (row) => apply(inner(row));
    }
    case "binary": {
      const apply = OPERATORS[expression.operator];
      if (!apply)
        throw formulaError(`has ${labelOf(expression)} where a number belongs; use + - * / or ^ there`);
      const [left, right] = [arithmetic(expression.left, column), arithmetic(expression.right, column)];
      return (row) => apply(left(row), right(row));
    }
  }
}

/** The argument of a call to one of `names`, if that is what the expression is. */
export function argumentOf(expression: Expression, ...names: string[]): Expression | undefined {
  const matches =
    expression.type === "call" && names.includes(expression.name) && expression.arguments.length === 1;
  return matches ? expression.arguments[0] : undefined;
}
