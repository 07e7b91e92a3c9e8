import {
  BarycenterArray,
  barycenterArray,
  cantor,
  findViolation,
  gamma,
  mixture,
  uniform,
} from "@dsba/sba-core";
import { expect, test } from "vitest";

const near = (values: number[]) => values.map((x) => expect.closeTo(x, 12));

test("the Cantor measure's barycenters are the middles of its gaps", () => {
  const array = barycenterArray(cantor(), { depth: 2 });
  expect([1, 2, 3].map((j) => array.level(j))).toEqual(
    [[1 / 2], [1 / 6, 5 / 6], [1 / 18, 5 / 18, 13 / 18, 17 / 18]].map(near),
  );
  for (const x of array.row(3)) expect(cantor().slice(x - 0.01, x + 0.01).mass).toBe(0);
  expect([cantor().quantile(1 / 3), cantor().upperQuantile(1 / 2)]).toEqual(near([1 / 4, 1 / 3]));
});

test("the intervals beside a root outside the support stay wider than 1", () => {
  const array = barycenterArray(mixture([uniform(-2, -1), uniform(1, 2)]), { depth: 8 });
  expect(array.mean).toBe(0);
  for (const { width } of array.partition().slice(127, 129)) expect(width).toBeCloseTo(1 + 2 ** -7, 12);
});

test("inversion gives the cdf at the barycenters", () => {
  const law = gamma(2.5, 2);
  const steps = barycenterArray(law, { depth: 5 }).invert();
  expect(steps).toHaveLength(31);
  for (const { at, cdf } of steps) expect(cdf).toBeCloseTo(law.cdf(at), 11);
});

test("a point mass repeats its barycenter, which is valid but not regular", () => {
  const array = barycenterArray([0, 0, 2, 6], { depth: 3 });
  expect(array.row(3)).toEqual([0, 2 / 3, 2, 2, 6, 6, 6]);
  expect(array.weights).toEqual(near([0.5, 0, 0.25, 0, 0.25, 0, 0, 0]));
  expect([array.isRegular(2), array.isRegular(3)]).toEqual([true, false]);
  expect(array.tree().left?.right).toMatchObject({ lower: 2 / 3, upper: 2, barycenter: 2 });
});

test("an invalid array has its offending entry named", () => {
  expect(findViolation([0.1, 0.25, 0.4, 0.5, 0.5, 0.75, 0.9])).toMatchObject({ row: 3, entry: 5 });
  expect(findViolation([[1], [0, 1.5, 2]])).toMatchObject({ row: 2, entry: 2 });
  expect(findViolation([0, 1, 1, 1, 1, 1, 1])).toMatchObject({ row: 3, entry: 1 });
  expect(findViolation([0, 1, 2], { lower: 0, upper: 2 })).toBeUndefined();
  expect(() => BarycenterArray.fromRows([0, 1, 2], { lower: 0.5 })).toThrow("row 2, entry 1");
});

test("an array survives JSON, open end included", () => {
  const array = barycenterArray(gamma(2, 1), { depth: 3 });
  expect(BarycenterArray.fromJSON(JSON.stringify(array))).toEqual(array);
  expect(BarycenterArray.fromRows(array.rows(), array)).toEqual(array);
  expect(() => BarycenterArray.fromJSON("{}")).toThrow("lastRow");
});
