import { fit } from "@dsba/fit";
import { mcseMean } from "@dsba/mcmc";
import { expect, test } from "vitest";
import { seededValues } from "./seeded-values";

test("merged cells and guide points give the posterior of the unmerged data", async () => {
  const values = seededValues(10_000, (r) => (r.uniform() < 0.7 ? r.normal() : 1 + 0.3 * r.normal()), 1);
  const options = { depth: 2, threads: 1, seed: 1, warmup: 250, draws: 250 };
  const [merged, exact] = [await fit(values, options), await fit(values, { ...options, merge: false })];
  expect(merged.record.run.state).toMatchObject({ chains: { job: { guide: expect.anything() } } });

  const mean = (draws: Float64Array) => draws.reduce((sum, value) => sum + value) / draws.length;
  merged.record.run.monitored.forEach(({ name, values: draws }, i) => {
    if (name === "logLikelihood") return;
    const others = exact.record.run.monitored[i].values;
    const error = Math.hypot(mcseMean(draws, 4), mcseMean(others, 4));
    const sd = Math.sqrt(mean(others.map((value) => (value - mean(others)) ** 2)));
    expect(Math.abs(mean(draws) - mean(others)), name).toBeLessThan(
      4 * error + merged.record.merging.error * sd,
    );
  });
});
