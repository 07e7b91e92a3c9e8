import { Posterior, fit, fitGroups } from "@dsba/fit";
import { figureNames, figureSvg, report, themes } from "@dsba/plot";
import { regress } from "@dsba/regression";
import { InputError, exponential, lognormal, normal, type Law } from "@dsba/sba-core";
import fc from "fast-check";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { parse, read, textOf } from "./picture";

/** Too short to converge, which most pictures do not need. */
const quick = { seed: 1, threads: 1, chains: 2, warmup: 60, draws: 40, depth: 2 };
const evenly = (law: Law, length: number) =>
  Array.from({ length }, (_, i) => law.quantile((i + 0.5) / length));

const HOSTILE = `<script>alert("1")</script> & \u0000\u00a0`;
const values = evenly(normal(10, 2), 60);
const posterior = await fit(values, { ...quick, label: HOSTILE });
const groups = await fitGroups(
  new Map([
    [HOSTILE, values],
    ["high", values.map((value) => value + 3)],
    ["empty", []],
  ]),
  quick,
);
const x = values.map((_, i) => (i * 7) % 11);
const linear = await regress(
  { x, y: values.map((value, i) => value + 2 * x[i]) },
  { ...quick, formula: "y ~ x" },
);
const studies = { y: [28, 8, -3, 7, -1, 1, 18, 12], s: [15, 10, 16, 11, 9, 11, 10, 18] };
const meta = await regress(studies, { ...quick, formula: "y ~ 1", se: "s" });
const subjects = Object.entries({ posterior, prior: posterior.prior({ draws: 50 }), groups, linear, meta });

describe("figureSvg", () => {
  test.each(subjects)("draws every figure of %s as a standalone SVG", (_, subject) => {
    expect(figureNames(subject)[0]).toBe("density");
    for (const name of figureNames(subject)) {
      const svg = figureSvg(subject, name, { width: 320, theme: "dark" });
      expect(svg).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg" width="320"/);
      expect(svg).toContain(`fill="${themes.dark.background}"`);
      expect(svg).not.toMatch(/NaN|undefined|Infinity|var\(|<style|<script|foreignObject|&nbsp;|\0/);
    }
  });

  test("the density's line can be read off its axes", () => {
    const [curve] = read(figureSvg(posterior, "density")).lines;
    const expected = posterior.density(curve.map((point) => point.x));
    curve.forEach(({ y }, i) => expect(y).toBeCloseTo(expected[i].estimate, 3));
  });

  test("the histogram follows survey weights", async () => {
    const weights = values.map((value) => (value > 10 ? 3 : 1));
    const { bars } = read(figureSvg(await fit({ values, weights }, quick), "density"));
    for (const { from, to, height } of bars) {
      const inside = weights.filter((_, i) => values[i] >= from && values[i] < to);
      expect(height * (to - from)).toBeCloseTo(inside.reduce((sum, weight) => sum + weight, 0) / 120, 3);
    }
    expect(bars.reduce((sum, { from, to, height }) => sum + height * (to - from), 0)).toBeCloseTo(1, 2);
  });

  test.each([13, 37, 101])("an even sample of %i rounded values has a flat histogram", async (length) => {
    const lattice = Array.from({ length }, (_, i) => 50 + 0.1 * i);
    const rounded = await fit({ values: lattice, frequency: lattice.map(() => 6) }, quick);
    const { bars } = read(figureSvg(rounded, "density"));
    expect(bars.length).toBeGreaterThan(8);
    for (const { height } of bars) expect(height * 0.1 * length).toBeCloseTo(1, 2);
  });

  test("a pile is a labelled stem, and is left out of the histogram", async () => {
    const claims = [...new Array<number>(40).fill(0), ...evenly(exponential(1), 60)];
    const svg = figureSvg(await fit(claims, quick), "density");
    expect(textOf(svg)).toMatch(/(39|40|41)% at 0/);
    expect(read(svg).bars.reduce((sum, { from, to, height }) => sum + height * (to - from), 0)).toBeCloseTo(
      0.6,
      1,
    );
  });

  test("a heavy tail gets a log axis unless a linear one is asked for", async () => {
    const losses = await fit(evenly(lognormal(0, 2), 100), quick);
    expect(textOf(figureSvg(losses))).toContain("log scale");
    expect(textOf(figureSvg(losses, "density", { scale: "linear" }))).toMatch(/of the data lie off the axis/);
    expect(textOf(figureSvg(posterior))).not.toContain("log scale");
  });

  test("right-censored data get a Kaplan–Meier curve", async () => {
    const times = { values: [1.1, 2.3, 2.3, 3.7, 4.9], event: [1, 1, 0, 1, 0] };
    const svg = figureSvg(await fit(times, { ...quick, support: "positive" }), "survival");
    expect(textOf(svg)).toContain("Kaplan–Meier");
    const levels = new Set(read(svg).lines[1].map(({ y }) => Number(y.toFixed(2))));
    expect([...levels]).toEqual([1, 0.8, 0.6, 0.3]);
  });

  test("the tree's root is the fixed mean, in the general variant too", async () => {
    const fixed = await fit(values, { ...quick, mean: 10.4, variant: "general" });
    const { dots } = read(figureSvg(fixed, "tree"));
    expect(dots).toHaveLength(7);
    expect(dots[0]).toBeCloseTo(10.4, 2);
    // The sample's mean is 10, and its standard error 2 / √60.
    expect(textOf(figureSvg(fixed, "mean"))).toContain("1.6 standard errors");
  });

  test("the mean's prior is drawn with its own density", async () => {
    const [prior] = read(figureSvg(await fit(values, { ...quick, mean: "normal(11, 0.5)" }), "mean")).lines;
    for (const { x, y } of prior)
      expect(y).toBeCloseTo(Math.exp(-2 * (x - 11) ** 2) * Math.sqrt(2 / Math.PI), 2);
  });

  test("the predictive check marks a fit that misses, and not one that is right", async () => {
    const outside = (svg: string) =>
      parse(svg).querySelectorAll(`[aria-label="dot"] [fill="${themes.light.accent}"]`).length;
    const wrong = await fit(values, {
      ...quick,
      mean: 14,
      depth: 1,
      base: "normal(14, 0.01)",
      dispersion: "uniform(3.9, 4.1)",
    });
    expect(outside(figureSvg(posterior, "predictive"))).toBe(0);
    expect(outside(figureSvg(wrong, "predictive"))).toBeGreaterThan(20);
  });

  test("a random depth has its own figure", () => {
    const { record, kernel } = posterior;
    const model = { ...record.model, depth: { min: 1, max: 2, weights: [1, 1] } };
    const evidence = { logEvidence: 0, se: 0, depthProbability: [0.3, 0.7], depthProbabilitySe: [0, 0] };
    const { bars } = read(figureSvg(new Posterior({ ...record, model, evidence }, kernel), "depth"));
    expect(bars.map(({ height }) => height.toFixed(2))).toEqual(["0.30", "0.70"]);
    expect(figureNames(posterior)).not.toContain("depth");
  });

  test("a forest plot shows each study as it was reported", () => {
    const reported = read(figureSvg(meta, "effects")).dots.slice(0, 8);
    expect(reported).toEqual(studies.y.map((value) => expect.closeTo(value, 1)));
  });

  test("an overlay names the groups that failed or did not converge", () => {
    const text = textOf(figureSvg(groups));
    expect(text).toContain("Could not be fitted: empty.");
    expect(text).toMatch(/Not converged: .*high\./);
  });

  test("a label is only ever text", () => {
    const prior = posterior.prior({ draws: 2 });
    const elements = (label: string) =>
      parse(figureSvg(prior, "tree", { label, title: "Tree" })).querySelectorAll("*").length;
    const pieces = fc.array(fc.constantFrom("<", ">", "&", '"', "'", "</text>", "<g>", "<!--", "]]>"), {
      minLength: 1,
    });
    fc.assert(
      fc.property(pieces, (parts) => elements(parts.join("")) === elements("plain")),
      { seed: 1, numRuns: 20 },
    );
    expect(textOf(figureSvg(posterior))).toContain('<script>alert("1")</script> &');
  });

  test("the same fit gives the same bytes", () => {
    expect(figureSvg(posterior, "predictive")).toBe(figureSvg(posterior, "predictive"));
  });

  test("bad requests are refused with what to do", () => {
    expect(() => figureSvg(posterior, "toString")).toThrow(
      /no figure "toString" here; use one of density, cdf/,
    );
    expect(() => figureSvg(posterior, "cdf", { width: 10 })).toThrow(InputError);
    expect(() => figureSvg(posterior, "cdf", { range: [2, 1] })).toThrow(/the smaller first/);
    expect(() => figureSvg(posterior, "cdf", { scale: "log", range: [0, 1] })).toThrow(/positive range/);
    expect(() => figureSvg(new Map([["a", new Error("no data")]]))).toThrow(/no group could be fitted/);
  });
});

describe("report", () => {
  test.each(subjects)("of %s is offline, and holds users' text as text", (_, subject) => {
    const { document } = parseHTML(report(subject, { title: HOSTILE, command: "dsba fit '</pre><script>'" }));
    expect(document.querySelectorAll("script, link, [src], [href]")).toHaveLength(0);
    expect(document.querySelector("h1")?.textContent).toContain('<script>alert("1")</script>');
    expect(document.querySelector("pre")?.textContent).toBe("dsba fit '</pre><script>'");
    expect(document.querySelectorAll("figure > svg").length).toBeGreaterThanOrEqual(4);
  });

  test("says first whether the chains converged, and stays small however many draws there are", async () => {
    const long = await fit(values, { ...quick, depth: 1, chains: 4, warmup: 300, draws: 1500 });
    const opening = (html: string) => parseHTML(html).document.querySelector("main > *")?.textContent;
    expect(opening(report(posterior))).toMatch(/^Not converged/);
    expect(opening(report(long))).toMatch(/^The chains converged/);
    expect(report(long).length).toBeLessThan(350_000);
  });

  test("survives a far outlier, and says where it is", async () => {
    const page = report(await fit([...values, 1e6], quick));
    expect(page).toMatch(/off the axis: [\d.]+% at 1,000,000/);
    expect(page).not.toContain("500,000");
    expect(page).toContain("Draws from the prior");
    expect(page).not.toContain("NaN");
  });

  test("holds the model as a model file", () => {
    const listing = parseHTML(report(posterior)).document.querySelector("pre")?.textContent;
    expect(JSON.parse(listing ?? "")).toEqual(posterior.record.model);
  });
});
