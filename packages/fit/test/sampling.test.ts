import { InputError } from "@dsba/sba-core";
import { mcseMean } from "@dsba/mcmc";
import { createRandom } from "@dsba/random";
import { fit, fitGroups, loadFit, resume, resumeGroups } from "@dsba/fit";
import { describe, expect, test } from "vitest";

function twoHumps(length, seed = 1) {
  const random = createRandom(seed);
  return Array.from({ length }, () => (random.uniform() < 0.4 ? -3 : 2) + random.normal());
}
const values = twoHumps(150);
const short = { seed: 7, warmup: 100, draws: 120, threads: 1 };

/** Aborts a run once `when` holds of its progress, and returns the checkpoint. */
async function interrupted(start, when) {
  const controller = new AbortController();
  let checkpoint;
  const onProgress = (progress) => when(progress) && controller.abort(new Error("stopped"));
  await expect(
    start({ signal: controller.signal, onProgress, onCheckpoint: (bytes) => (checkpoint = bytes) }),
  ).rejects.toThrow("stopped");
  return checkpoint;
}

describe("a seed", () => {
  test("gives the same draws on any number of threads, and another seed gives others", async () => {
    const [one, two, three] = await Promise.all(
      [1, 2, 3].map((threads) => fit(values, { ...short, threads })),
    );
    expect(two.record.draws).toEqual(one.record.draws);
    expect(three.record.draws).toEqual(one.record.draws);
    expect((await fit(values, { ...short, seed: 8 })).record.draws.mean).not.toEqual(one.record.draws.mean);
  });

  test("gives each chain its own stream", async () => {
    const { mean } = (await fit(values, short)).record.draws;
    expect(new Set([0, 1, 2, 3].map((chain) => mean[120 * chain])).size).toBe(4);
  });
});

describe("resuming", () => {
  test("a finished fit to N draws equals running to N", async () => {
    const longer = await resume((await fit(values, short)).toBytes(), { draws: 300, threads: 1 });
    const { record } = await fit(values, { ...short, draws: 300 });
    expect(longer.record.draws).toEqual(record.draws);
    expect(longer.record.run.monitored).toEqual(record.run.monitored);
  });

  test.each(["warmup", "sampling"])(
    "after an abort during %s gives the uninterrupted draws",
    async (phase) => {
      const options = { ...short, threads: 2 };
      const checkpoint = await interrupted(
        (controls) => fit(values, { ...options, ...controls }),
        (progress) => progress.phase === phase,
      );
      expect(() => loadFit(checkpoint)).toThrow(InputError);
      expect((await resume(checkpoint, { threads: 1 })).record.draws).toEqual(
        (await fit(values, options)).record.draws,
      );
    },
  );

  test("a run of no set length ends where it would have", async () => {
    const options = { seed: 3, threads: 1, depth: 2 };
    const checkpoint = await interrupted(
      (controls) => fit(values, { ...options, ...controls }),
      ({ phase }) => phase === "sampling",
    );
    expect((await resume(checkpoint, { threads: 1 })).record.draws).toEqual(
      (await fit(values, options)).record.draws,
    );
  });

  test("to fewer draws than there are is refused", async () => {
    await expect(resume((await fit(values, short)).toBytes(), { draws: 50 })).rejects.toThrow(
      "already has 120 draws",
    );
  });
});

describe("convergence", () => {
  test("is reached with no options, with merging inside its limit", async () => {
    const { converged, diagnostics, merging } = (await fit(twoHumps(5000), { seed: 1 })).summary();
    expect(converged).toBe(true);
    expect(diagnostics.rhat).toBeLessThanOrEqual(1.01);
    expect(Math.min(diagnostics.essBulk, diagnostics.essTail)).toBeGreaterThanOrEqual(400);
    expect(diagnostics.divergences / diagnostics.transitions).toBeLessThan(0.01);
    expect(merging.cells).toBeLessThan(500);
    expect(merging.error).toBeGreaterThan(0);
    expect(merging.error).toBeLessThanOrEqual(0.2);
  });

  test("is denied to a run that is too short, with advice", async () => {
    const { converged, notes } = (await fit(values, { ...short, draws: 20 })).summary();
    expect(converged).toBe(false);
    expect(notes.join(" ")).toMatch(/not converged.*--draws/);
  });

  const random = createRandom(5);
  const comb = Array.from({ length: 60 }, (_, i) => 10 * (i % 5) + 0.3 * random.normal());
  const tooFewAtoms = { seed: 1, depth: 2, kernel: "normal", threads: 1 };

  test("is denied to chains in different modes when the budget is spent", async () => {
    const { converged, notes } = (await fit(comb, { ...tooFewAtoms, budget: 0.01 })).summary();
    expect(converged).toBe(false);
    expect(notes.join(" ")).toMatch(/budget is spent/);
  });

  test("is reached for those chains by tempering", async () => {
    const { converged, notes, model } = (await fit(comb, tooFewAtoms)).summary();
    expect(converged).toBe(true);
    expect(model.depth).toBe(2);
    expect(notes.join(" ")).toMatch(/parallel tempering/);
  });

  test("leaves a fixed mean out", async () => {
    const names = async (options) =>
      (await fit(values, { ...short, ...options })).record.run.monitored.map(({ name }) => name);
    expect(await names({})).toContain("mean");
    expect(await names({ mean: 0 })).not.toContain("mean");
  });
});

test("with no data, a bounded law on the dispersions comes back", async () => {
  const prior = { mean: 0, base: "normal(0, 1)", dispersion: "uniform(0.1, 1)", depth: 1 };
  const { draws, run } = (await fit([], { ...prior, seed: 1, threads: 1 })).record;
  const first = draws.dispersion.filter((_, i) => i % 2 === 0);
  expect(run.divergences).toBe(0);
  expect(Math.abs(first.reduce((sum, value) => sum + value) / first.length - 0.55)).toBeLessThan(
    4 * mcseMean(first, 4),
  );
});

describe("a call", () => {
  test("reports progress with a preview, and lets the event loop turn", async () => {
    const seen = [];
    let turns = 0;
    const timer = setInterval(() => turns++, 0);
    await fit(values, {
      ...short,
      onProgress: ({ phase, done, total, preview }) =>
        seen.push({ phase, done, total, density: preview()?.density([2])[0].estimate }),
    });
    clearInterval(timer);
    expect(turns).toBeGreaterThan(0);
    expect(seen[0].phase).toBe("warmup");
    expect(seen.at(-1)).toMatchObject({
      phase: "sampling",
      done: seen.at(-1).total,
      density: expect.closeTo(0.24, 1),
    });
  });

  test("leaves no worker, whether it ends or is aborted", async () => {
    const workers = () => process.report.getReport().workers.length;
    const before = workers();
    let during = 0;
    await fit(values, { ...short, threads: 2, onProgress: () => (during ||= workers() - before) });
    await interrupted(
      (controls) => fit(values, { seed: 1, threads: 2, draws: 100_000, ...controls }),
      () => true,
    );
    expect(during).toBeGreaterThan(0);
    expect(workers()).toBe(before);
  });

  test.each([
    [{ draws: 5e6 }, /over the limit.*GB/],
    [{ chains: 1000 }, /over the limit of 64.*GB/],
    [{ depth: 10, draws: 100_000 }, /over the limit.*GB/],
    [{ draws: 1.5 }, /whole number/],
    [{ seed: -1 }, /seed is -1/],
  ])("refuses %o", async (options, message) => {
    await expect(fit(values, options)).rejects.toThrow(message);
  });
});

describe("groups", () => {
  const groups = new Map([
    ["a", values],
    ["empty", []],
    ["b", twoHumps(80, 2)],
  ]);
  const options = { ...short, means: new Map([["b", 0.5]]) };

  test("are fitted as if alone, and a bad one loses no other", async () => {
    const fits = await fitGroups(groups, { ...options, threads: 2 });
    expect([...fits.keys()]).toEqual(["a", "empty", "b"]);
    expect(fits.get("empty")).toBeInstanceOf(InputError);
    expect(fits.get("a").record.draws).toEqual((await fit(values, short)).record.draws);
    expect(fits.get("b").mean().estimate).toBe(0.5);
  });

  test("resume from a checkpoint", async () => {
    const checkpoint = await interrupted(
      (controls) => fitGroups(groups, { ...options, ...controls }),
      ({ done }) => done > 500,
    );
    const [resumed, whole] = [
      await resumeGroups(checkpoint, { threads: 1 }),
      await fitGroups(groups, options),
    ];
    expect(resumed.get("b").record.draws).toEqual(whole.get("b").record.draws);
    expect(resumed.get("empty").message).toBe(whole.get("empty").message);
  });
});
