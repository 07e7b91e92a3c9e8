import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { ROOT, manifestOf, published } from "../src/workspace";
import { expectAnswers } from "./answers";
import { run, usersEnvironment } from "./run";

const project = inject("project");

describe.for(Object.entries(inject("nodes")))("on Node %s", ([major, folder]) => {
  const env = {
    ...usersEnvironment,
    PATH: folder + delimiter + usersEnvironment.PATH,
    NODE_OPTIONS: "--require ./report-workers.cjs",
  };
  const print = async (...command: string[]) => (await run(project, command, env)).stdout;

  /** The JSON that a command prints, once it is seen to have started `workers` threads of this Node. */
  async function answer(workers: number, ...command: string[]) {
    const { stdout, stderr } = await run(project, command, env);
    expect(stderr.match(/^worker on v\d+/gm)).toEqual(Array(workers).fill(`worker on v${major}`));
    return JSON.parse(stdout);
  }

  describe.for(Object.entries(inject("commands")))("the command from %s", ([source, dsba]) => {
    const sampling = ["--seed", "1", "--threads", "2", "--json"];

    test("fits on worker threads, and draws the fit", async () => {
      const [saved, figure] = ["dsba", "png"].map((extension) => `${source} ${major}.${extension}`);
      const words = ["fit", "school-scores.csv", "--mean", "664.7126", "--out", saved, ...sampling];
      expect(await answer(2, dsba, ...words)).toMatchObject({
        converged: true,
        observations: 200,
        mean: { estimate: 664.7126, fixed: true },
      });
      await print(dsba, "plot", saved, "--out", figure);
      expect(readFileSync(join(project, figure)).toString("latin1", 1, 4)).toBe("PNG");
    });

    test("regresses on worker threads", async () => {
      const words = ["regress", join(ROOT, "examples/cats.csv"), "--formula", "heart ~ body", ...sampling];
      const { coefficients } = await answer(2, dsba, ...words);
      // Least squares gives 4.03, with a standard error of 0.25.
      expect(coefficients[1].estimate).toBeCloseTo(4.03, 0);
    });

    test("knows its version", async () => {
      expect(await print(dsba, "--version")).toBe(`${manifestOf("apps/cli").version}\n`);
    });
  });

  test.for(["import.mjs", "require.cjs"])("%s fits and regresses on worker threads", async (script) => {
    expectAnswers(await answer(4, "node", script));
  });

  test("every library loads by require and by import, as one module", async () => {
    const names = published.filter(({ bin }) => !bin).map(({ name }) => name);
    expect(await print("node", "load.cjs", ...names)).toBe(names.map((name) => `${name}\n`).join(""));
  });
});

test("the libraries' types check in a strict project, by import and by require", async () => {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  await run(project, ["node", tsc, "--strict", "--noEmit", "--module", "nodenext", "types.mts", "types.cts"]);
});
