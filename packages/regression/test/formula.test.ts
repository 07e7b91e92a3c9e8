import { formulaVariables, regressionColumns } from "@dsba/regression";
import { InputError } from "@dsba/sba-core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { briefly } from "./brief";
import { cases, data } from "./fixtures/designs.json";

const product = (column: Float64Array) => column.reduce((sum, x, row) => sum + x * Math.sin(row + 1), 0);

test.each(cases)("$formula has the names and columns of R's model.matrix", async (expected) => {
  const { names, design, offset, lower } = (await briefly(data, { formula: expected.formula })).record.problem
    .data;
  expect(names).toEqual(expected.names);
  expect([...design, offset, lower].map(product)).toEqual(
    [...expected.products, expected.offset, expected.response].map((value) => expect.closeTo(value, 5)),
  );
});

test("a formula's variables are listed once each", () => {
  expect(formulaVariables("cbind(s, n - s) ~ `a b` * log(x) + offset(x) + (1 | site:day)")).toEqual([
    "s",
    "n",
    "a b",
    "x",
    "site",
    "day",
  ]);
  expect(regressionColumns({ formula: "log(time) ~ x", lower: "from", upper: "to" })).toEqual([
    { name: "x", use: "value" },
    { name: "from", use: "bound" },
    { name: "to", use: "bound" },
  ]);
});

test.each([
  ["y x", /"x" at character 3 where "~" belongs/],
  ["y ~ x +", /ends where a name belongs/],
  ["y ~ (x", /ends where "\)" belongs/],
  ["y ~ x; z", /";" at character 6/],
  ["y ~ x^2", /write I\(x\^2\)/],
  ["y ~ 2 * x", /number 2 as a term/],
  ["y ~ .", /name each predictor/],
  ["y ~ y + x", /y on both sides/],
  ["y ~ (x | a)", /only intercepts can be random/],
  ["y ~ (1 | a) + (1 | b)", /two random intercepts/],
  ["y ~ x:offset(z)", /offset\(z\) within another term/],
  ["y ~ constructor(x)", /unknown function "constructor"/],
  ["y ~ log(x, 2)", /give log\(\) one argument/],
  ["~ x", /has no response/],
  ["y ~ 0", /no coefficients/],
])("%s is refused", async (formula, cause) => {
  await expect(briefly(data, { formula })).rejects.toThrow(cause);
});

test("a formula past the limits is refused", () => {
  expect(() => formulaVariables(`y ~ ${"(".repeat(500)}x${")".repeat(500)}`)).toThrow(/nests over/);
  expect(() => formulaVariables(`y ~ ${"x + ".repeat(5000)}x`)).toThrow(/names and symbols/);
  expect(() => formulaVariables(`y ~ ${Array.from({ length: 40 }, (_, i) => `x${i}`).join(" * ")}`)).toThrow(
    /over 500 terms/,
  );
});

test("any run of symbols is parsed, or refused in one line", () => {
  const pieces = fc.array(
    fc.constantFrom(..."x a 1 0 2 + - * : / ^ ( ) | , ` ~ log( offset( \n".split(" ")),
    { maxLength: 9 },
  );
  const property = fc.property(pieces, (parts) => {
    try {
      expect(formulaVariables(`y ~ ${parts.join(" ")}`)[0]).toBe("y");
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(String(error)).not.toContain("\n");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
