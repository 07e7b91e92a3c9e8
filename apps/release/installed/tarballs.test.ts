import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { describe, expect, inject, test } from "vitest";
import { NOTICES } from "../src/notices";
import { ROOT, published } from "../src/workspace";
import { run } from "./run";

const tarballs = inject("tarballs");
const packed = async (name: string, file: string) =>
  (await run(ROOT, ["tar", "-xzOf", tarballs[name], `package/${file}`])).stdout;

describe.for(published)("$name", ({ name, folder, bin }) => {
  const bytes = new Uint8Array(readFileSync(tarballs[name]));

  test("passes publint", async () => {
    const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: "warning" });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test("passes attw as an ES module", async () => {
    const result = await checkPackage(createPackageFromTarballData(bytes));
    expect(Boolean(result.types), "a library has types, and the command needs none").toBe(!bin);
    // As `attw --profile esm-only`: these two resolutions predate Node's `require` of ES modules.
    const problems = (result.types ? result.problems : []).filter(
      (problem) =>
        !("resolutionKind" in problem && ["node10", "node16-cjs"].includes(problem.resolutionKind)),
    );
    expect(problems).toEqual([]);
  });

  test("carries its README and the licence", async () => {
    expect(await packed(name, "README.md")).toBe(readFileSync(join(ROOT, folder, "README.md"), "utf8"));
    expect(await packed(name, "LICENSE")).toBe(readFileSync(join(ROOT, "LICENSE"), "utf8"));
  });
});

test.for([
  ["@dsba/random", ["@stdlib/random", "Apache License"]],
  ["@dsba/sba-core", ["@stdlib/math-base-special-erfc ", "Apache License"]],
  ["@dsba/mcmc", ["fft.js", "Fedor Indutny"]],
  ["@dsba/data", ["papaparse", "Permission is hereby granted"]],
  ["@dsba/cli", ["commander", "htmlparser2", "Bitstream", "MPL-2.0", "@stdlib/random"]],
] as const)("%s carries the licences of what it bundles", async ([name, phrases]) => {
  const notices = await packed(name, NOTICES);
  expect(phrases.filter((phrase) => !notices.includes(phrase))).toEqual([]);
});
