import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import type * as Vite from "vite";
import { expect, inject, onTestFinished, test } from "vitest";
import { expectAnswers } from "./answers";
import { run } from "./run";

const root = inject("project");
const vite: typeof Vite = await import(
  pathToFileURL(join(root, "node_modules/vite/dist/node/index.js")).href
);
const config = { root, logLevel: "error", server: { host: "127.0.0.1" } } satisfies Vite.InlineConfig;

/** What Vite makes of one script: the gzipped kB of each file, and the dsba packages in its main chunk. */
async function bundle(script: string) {
  const build = { write: false, rolldownOptions: { input: join(root, script) } };
  const { output } = (await vite.build({ ...config, build })) as Vite.Rolldown.RolldownOutput;
  const texts = output.map((file) => (file.type === "chunk" ? file.code : file.source));
  return {
    texts,
    sizes: texts.map((text) => gzipSync(text).length / 1000),
    packages: new Set(output[0].moduleIds.flatMap((id) => id.match(/@dsba\/[^/]+/) ?? [])),
  };
}

test("approximate on a sample bundles to under 15 kB gzipped, with no sampler or WebAssembly", async ({
  annotate,
}) => {
  const { texts, sizes, packages } = await bundle("approximate.js");
  await annotate(`${sizes} kB`);
  expect([...packages]).toEqual(["@dsba/sba-core"]);
  expect(texts).toEqual([expect.not.stringContaining("WebAssembly")]);
  expect(sizes[0]).toBeLessThan(15);
  const { stdout } = await run(root, ["node", "--input-type=module", "--eval", String(texts[0])]);
  expect(stdout).toBe("2 10\n");
  const manifest = readFileSync(join(root, "node_modules/@dsba/sba-core/package.json"), "utf8");
  expect(JSON.parse(manifest).dependencies).toBeUndefined();
});

test("all of @dsba/fit bundles to under 150 kB gzipped, and so does its worker", async ({ annotate }) => {
  const { sizes } = await bundle("fit.js");
  await annotate(`${sizes.join(" and ")} kB`);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThan(150);
});

const servers = {
  async "vite build"() {
    const nested = { ...config, base: "/nested/" };
    await vite.build(nested);
    return vite.preview(nested);
  },
  "vite dev": async () => (await vite.createServer(config)).listen(),
};

test.for(Object.entries(servers))("a page from %s fits and regresses in Web Workers", async ([, start]) => {
  const server = await start();
  onTestFinished(() => server.close());
  const executablePath = (await run(root, ["sh", "-c", "command -v chromium"])).stdout.trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  const workers: string[] = [];
  page.on("worker", (worker) => workers.push(worker.url()));
  const failure = new Promise<never>((_, reject) => page.on("pageerror", reject));
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  const printed = await Promise.race([
    page.locator("output:not(:empty)").innerText({ timeout: 90_000 }),
    failure,
  ]);

  expectAnswers(JSON.parse(printed));
  expect(workers.map((url) => url.match(/(regression-)?worker/)?.[0])).toEqual([
    "worker",
    "worker",
    "regression-worker",
    "regression-worker",
  ]);
});
