import { gammaKernel, normalKernel } from "@dsba/kernels";
import { InputError, normal, restrict } from "@dsba/sba-core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  lawSchema,
  loadExtensions,
  mixtureModel,
  modelEntries,
  parseEntries,
  parseModel,
  prepare,
  priorProblem,
  type ModelOptions,
} from "../src/index";

const values = [-2.1, -1.7, -1.4, -0.2, 0.3, 0.5, 0.9, 2.6];
const module = new URL("./fixtures/contributed-module.js", import.meta.url);

describe("a model file", () => {
  it.each<[unknown, RegExp]>([
    [{ dept: 3 }, /the model has the unknown key "dept"; did you mean "depth"\?/],
    [{ colour: 3 }, /unknown key "colour"; use one of kernel, support/],
    [{ variant: "genral" }, /variant .* did you mean "general"/],
    [{ depth: 20 }, /depth is 20, over the limit of 10: 4,000 draws would need about 100 GB/],
    [{ depth: 2.5 }, /depth is 2.5; give a whole number/],
    [{ depth: { min: 1 } }, /depth.max is missing/],
    [{ depth: { min: 3, max: 1 } }, /min above its max/],
    [{ depth: { min: 1, max: 3, weights: [1] } }, /one for each depth/],
    [{ mean: "normal(0)" }, /mean is not valid: .*normal\(mu, sd\)/],
    [{ mean: Infinity }, /give a finite number/],
    [{ base: 3 }, /base is 3; give a law/],
    [{ base: null }, /base is null; give a law/],
    [{ dispersion: { precisionShape: 0, rate: "gamma(1, 1)" } }, /dispersion.precisionShape is 0/],
    [{ support: "1:0" }, /A below B/],
    [{ resolution: -1 }, /0 or more/],
    [{ coefficients: {} }, /only a regression/],
    [{ kernel: { module: "./kernel.js" } }, /never loads code/],
    [{ base: { link: { module: "./law.js" } } }, /base.link names a module/],
    [[], /is a list/],
    [null, /is null/],
  ])("%j is refused by name", (model, message) => {
    expect(() => parseModel(model)).toThrow(message);
  });

  it("is either accepted or refused in one line, whatever JSON it holds", () => {
    const key = fc.oneof(fc.constantFrom(...Object.keys(modelEntries)), fc.string());
    fc.assert(
      fc.property(fc.dictionary(key, fc.jsonValue(), { maxKeys: 2 }), (model) => {
        try {
          return typeof parseModel(model) === "object";
        } catch (error) {
          return error instanceof InputError && !error.message.includes("\n");
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it("can be extended with further keys", () => {
    const entries = { ...modelEntries, slope: lawSchema };
    expect(parseEntries(entries, { depth: 2, slope: "normal(0, 1)" })).toEqual({
      depth: 2,
      slope: "normal(0, 1)",
    });
    expect(() => parseEntries(entries, { slope: 1 })).toThrow(/slope is 1/);
  });
});

describe("options", () => {
  it.each<[ModelOptions, RegExp]>([
    [{ kernel: "gama" }, /did you mean "gamma"/],
    [{ kernel: "normal", support: "positive" }, /needs the whole line.*--kernel gamma/],
    [{ support: "unit", mean: 1.5 }, /mean 1.5 is outside the support 0:1/],
    [{ support: "unit", mean: 1 }, /on a bound/],
    [{ support: "unit", piles: [2] }, /pile at 2 is outside/],
    [{ support: "positive", base: "uniform(-2, -1)" }, /base law uniform\(-2, -1\) has no mass in 0:inf/],
    [{ dispersion: "uniform(-2, -1)" }, /dispersion law .* has no mass/],
    [{ base: "uniform(0, 1)", mean: 2 }, /widen the base law/],
    [{ dispersionAtoms: 2 }, /--variant general/],
    [{ variant: "general", depth: 10, dispersionAtoms: 8 }, /8192 components.*about 790 MB/],
    [{ base: { extension: "bell" } }, /pass that law/],
    [{ kernel: { ...normalKernel } }, /a name of its own/],
    [{ kernel: { module: "./kernel.js" } }, /import.meta.resolve/],
    [{ kernel: { module, export: "absent" } }, /no export "absent"/],
  ])("%j are refused by name", async (options, message) => {
    await expect(priorProblem(options)).rejects.toThrow(message);
  });

  it("store named laws and built-in kernels as text", async () => {
    const { problem, extensions } = await prepare([1, 2, 4], {
      kernel: gammaKernel,
      mean: restrict(normal(2, 1), 1, Infinity),
      base: { link: normal(0, 2) },
    });
    expect(problem.model).toMatchObject({
      kernel: "gamma",
      mean: "normal(2, 1) T[1, ]",
      base: { link: "normal(0, 2)" },
    });
    expect(extensions.references).toEqual({});
  });

  it("name contributed code in the model, and keep references from which a worker loads it", async () => {
    const { problem, extensions } = await prepare(values, {
      kernel: { module, export: "namedKernel", options: { name: "gauss" } },
      base: { link: { module } },
    });
    expect(parseModel(problem.model)).toMatchObject({
      kernel: "gauss",
      base: { link: { extension: "bell" } },
    });
    expect(JSON.stringify(problem.model)).not.toContain("contributed-module");
    const inWorker = await loadExtensions(structuredClone(extensions.references ?? {}));
    expect(mixtureModel(problem, 3, inWorker)).toMatchObject({
      depth: 3,
      kernel: { name: "gauss" },
      base: { link: { name: "bell" } },
    });
    expect(() => mixtureModel(problem, 3)).toThrow(/unknown kernel "gauss"/);
  });

  it("keep a kernel object in the calling thread, with the defaults of its support", async () => {
    const { problem, extensions } = await prepare(values, { kernel: { ...normalKernel, name: "gauss" } });
    expect(extensions.references).toBeUndefined();
    expect(problem.model).toEqual({ ...(await prepare(values)).problem.model, kernel: "gauss" });
  });

  it("say whether the depth was given, and fill in a random depth's weights", async () => {
    expect(await prepare(values)).toMatchObject({ depthGiven: false, problem: { model: { depth: 4 } } });
    expect(await prepare(values, { depth: { min: 2, max: 4 } })).toMatchObject({
      depthGiven: true,
      problem: { model: { depth: { min: 2, max: 4, weights: [1, 1, 1] } } },
    });
  });
});
