import { decodeFit, encodeFit } from "@dsba/fit";
import { type RegressionPosterior, loadRegression, regress, resumeRegression } from "@dsba/regression";
import { expect, test } from "vitest";
import { briefly } from "./brief";
import { models, table } from "./small-cases";

const RUN = { seed: 4, chains: 2, threads: 1, warmup: 60, draws: 40 };
const answers = (posterior: RegressionPosterior) => [
  posterior.summary(),
  posterior.record.columns,
  posterior.predict(table),
];
const cases = [
  models.censored,
  models["normal groups"],
  models["pooled effect as the mean"],
  models.binomial,
];

test.each(cases)(
  "a saved fit of $formula gives the same answers, and resumes to those of a longer run",
  async (model) => {
    const short = await regress(table, { ...model, ...RUN });
    expect(answers(loadRegression(short.toBytes()))).toEqual(answers(short));
    const resumed = await resumeRegression(short.toBytes(), { draws: 100, threads: 1 });
    expect(answers(resumed)).toEqual(answers(await regress(table, { ...model, ...RUN, draws: 100 })));
  },
);

test("an interrupted run continues from its checkpoint to the same draws", async () => {
  const options = { ...models.Poisson, ...RUN };
  const controller = new AbortController();
  let checkpoint: Uint8Array = new Uint8Array();
  const interrupted = regress(table, {
    ...options,
    signal: controller.signal,
    onProgress: () => controller.abort(),
    onCheckpoint: (bytes) => (checkpoint = bytes),
  });
  await expect(interrupted).rejects.toThrow(/abort/);
  expect(() => loadRegression(checkpoint)).toThrow(/pass a finished regression/);
  expect(answers(await resumeRegression(checkpoint, { threads: 1 }))).toEqual(
    answers(await regress(table, options)),
  );
});

test("threads do not change the draws", async () => {
  const [one, two] = await Promise.all(
    [1, 2].map((threads) => regress(table, { ...models.Bernoulli, ...RUN, threads })),
  );
  expect(answers(two)).toEqual(answers(one));
});

test("a file whose parts do not agree is reported as damaged", async () => {
  const { record } = await briefly(table, models.Poisson);
  const load = (content: object) => () => loadRegression(encodeFit("regression", content));
  const { problem, columns } = record;
  expect(load({ ...record, columns: { ...columns, deviates: new Float64Array(1) } })).toThrow(
    /damaged.*deviates/,
  );
  expect(load({ ...record, problem: { ...problem, data: { ...problem.data, groups: ["a"] } } })).toThrow(
    /damaged.*data/,
  );
  expect(load({ ...record, run: { ...record.run, monitored: [] } })).toThrow(/damaged.*monitored/);
});

test("a coefficient cannot take the name of another column of the draws", async () => {
  const posterior = await briefly(
    { y: table.y, mean: table.x, logLikelihood: table.se },
    { formula: "y ~ mean + logLikelihood" },
  );
  expect(posterior.drawsTable().columns.slice(3, 8)).toEqual([
    "mean",
    "(Intercept)",
    "`mean`",
    "`logLikelihood`",
    "logLikelihood",
  ]);
  expect(posterior.coefficients()[1].name).toBe("mean");
  expect(decodeFit(posterior.toBytes()).kind).toBe("regression");
});
