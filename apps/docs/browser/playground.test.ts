import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import type { Summary } from "@dsba/fit";
import { parquetWriteBuffer } from "hyparquet-writer";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { DARK_PHONE, expectUsable, visit } from "./visit";

const CLI = fileURLToPath(new URL("../../cli/dist/dsba.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "dsba-playground-"));
afterAll(() => rmSync(folder, { recursive: true }));

const example = (name: string) => readFileSync(new URL(`../../../examples/${name}`, import.meta.url), "utf8");
const status = (page: Page) => page.getByRole("status").innerText();
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const reaches = (page: Page, text: RegExp) => expect.poll(() => status(page)).toMatch(text);

async function playground(options?: BrowserContextOptions): Promise<Page> {
  const page = await visit("playground.html", options);
  await reaches(page, /Ready/);
  return page;
}

async function fit(page: Page, more: Record<string, string> = {}): Promise<void> {
  if (!(await field(page, "Seed").isVisible())) await page.getByText("More settings").click();
  for (const [label, text] of Object.entries(more)) await field(page, label).fill(text);
  await page.getByRole("button", { name: "Fit", exact: true }).click();
}

async function download(page: Page, button: string): Promise<string> {
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  const path = join(folder, saved.suggestedFilename());
  await saved.saveAs(path);
  return path;
}

/** Runs a `dsba` command line in a shell, for its JSON summary. Status 3 is a fit that has not converged. */
function dsba(command: string): Summary {
  const script = `dsba() { "$NODE" "$CLI" "$@" --json || [ $? = 3 ]; }\n${command}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  return JSON.parse(
    execFileSync("sh", ["-c", script], { cwd: folder, env, encoding: "utf8", stdio: "pipe" }),
  );
}

test("an example is fitted by keyboard alone, and the CLI opens its fit file and repeats its command", async () => {
  const page = await playground();
  for (
    let i = 0;
    i < 30 && (await page.locator("button:focus", { hasText: /^\s*Fit\s*$/ }).count()) === 0;
    i++
  ) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await reaches(page, /^Converged/);
  await expectUsable(page, ".playground");

  await download(page, "Download the fit file");
  const saved = dsba("dsba summary school-scores.dsba");
  expect(saved).toMatchObject({
    converged: true,
    observations: 200,
    mean: { estimate: 664.7126, fixed: true },
  });
  const median = await page.getByRole("row", { name: "Median" }).getByRole("cell").first().innerText();
  expect(Math.abs(Number(median) - saved.quantiles[1].estimate)).toBeLessThanOrEqual(0.5);

  await download(page, "Save the data");
  const repeated = dsba(readFileSync(await download(page, "Download the command"), "utf8"));
  expect(repeated.seed).toBe(saved.seed);
  expect(repeated.model).toEqual(saved.model);
  // The sd's posterior sd is about 7, so the difference between two runs has a standard error near 0.4.
  expect(Math.abs(repeated.sd.estimate - saved.sd.estimate)).toBeLessThan(2.5);

  await field(page, "Known mean").fill("650");
  await page.getByText("The settings have changed").waitFor();
});

test("the density forms while workers sample, and cancelling ends them all", async () => {
  const page = await playground();
  await fit(page, { "Draws a chain": "100000" });
  const curves = new Set<string | null>();
  await expect
    .poll(async () => curves.add(await page.locator("path.estimate").getAttribute("d")).size)
    .toBeGreaterThan(3);
  expect(await page.locator("path.band").getAttribute("d")).toMatch(/^M/);
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  expect(page.workers()).toHaveLength(cores > 1 ? 1 + Math.min(cores, 4) : 1);

  await page.getByRole("button", { name: "Cancel" }).press("Enter");
  expect(await status(page)).toBe("Cancelled");
  expect(await page.locator(":focus").innerText()).toBe("Fit");
  await expect.poll(() => page.workers()).toHaveLength(0);
  await fit(page, { "Draws a chain": "", Seed: "1" });
  await reaches(page, /^Converged/);
});

test("a dropped file's names stay text, and a fit that has not converged is marked everywhere", async () => {
  const page = await playground(DARK_PHONE);
  const [name, column] = ["it's $HOME.csv", "<b id=bold>it's</b> $(echo x)"];
  const text = example("faithful.csv").replace("waiting", column);
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator("h1").dispatchEvent("drop", { dataTransfer });
  await field(page, "Column").selectOption(column);
  await field(page, "Support").selectOption("A range");
  await field(page, "Upper end").fill("120");
  await field(page, "Known mean").fill("normal(70, 1)");
  await fit(page, { "Draws a chain": "10" });
  await reaches(page, /Not converged/);
  expect(await page.getByRole("alert").innerText()).toContain("do not rely on this fit");
  expect(await page.getByRole("heading", { level: 2 }).innerText()).toBe(column);
  await expectUsable(page, ".playground");

  writeFileSync(join(folder, name), text);
  expect(dsba(readFileSync(await download(page, "Download the command"), "utf8"))).toMatchObject({
    label: column,
    draws: 10,
    model: { support: "0:120", mean: "normal(70, 1)" },
  });
  await page.setContent(readFileSync(await download(page, "Download the report"), "utf8"));
  expect(await page.locator("h1").innerText()).toContain(column);
  expect(await page.locator("body").innerText()).toMatch(/not converged/i);
  expect(await page.locator("#density svg path").count()).toBeGreaterThan(1);
  expect(await page.locator("#bold").count()).toBe(0);
});

test("bad data and bad settings are explained, and the next try works", async () => {
  const page = await playground({ permissions: ["clipboard-read", "clipboard-write"] });
  const problem = () => page.getByRole("alert").innerText();
  async function paste(text: string) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await field(page, "Paste data").press("ControlOrMeta+v");
  }
  await paste("loss\n1.5\n2.5\noops\n4\n");
  await expect.poll(problem).toMatch(/row 4.*"oops"/i);

  await paste("site;loss\nA;1,5\nB;NA\nA;2,25\nB;-4,1\nA;3,3\nB;0,7\n");
  await reaches(page, /Ready/);
  await fit(page, { "Known mean": "about 2" });
  await expect.poll(problem).toBe('The mean must be a number, and "about 2" is not one.');
  await field(page, "Support").selectOption("Positive");
  await fit(page, { "Known mean": "" });
  await expect.poll(problem).toMatch(/^Row 5: -4.1 is outside the support/);
  await field(page, "Support").selectOption("Any number");
  await fit(page, { "Draws a chain": "100" });
  await page.getByText(/^5 observations, 1 .*skipped/).waitFor();
});

test("a point mass is drawn and named, and the form has the flag that turns it off", async () => {
  const page = await playground();
  const buffer = Buffer.from(example("school-shares.csv"));
  await page.locator("input[type=file]").setInputFiles({ name: "shares.csv", mimeType: "", buffer });
  await field(page, "Column").selectOption("qualified");
  await fit(page, { "Draws a chain": "100" });
  await page.getByText("Pass --piles none").waitFor();
  expect(await page.locator(".legend").innerText()).toMatch(/2\d% at exactly 1/);
  expect(await page.locator(".stem").count()).toBe(1);

  await fit(page, { "Point masses": "none" });
  await page.getByText(/dsba fit shares.csv.*--piles none/).waitFor();
  expect(await page.locator(".stem").count()).toBe(0);
});

test("a large gzipped file is read outside the page's thread, and fitted", async () => {
  const page = await playground();
  const rows = Array.from({ length: 200_000 }, (_, i) => Math.log((i + 1) / (200_000 - i)).toFixed(5));
  const profiler = await page.context().newCDPSession(page);
  await profiler.send("Profiler.enable");
  await profiler.send("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  const path = join(folder, "large.csv.gz");
  writeFileSync(path, gzipSync(`y\n${rows.join("\n")}`));
  await page.locator("input[type=file]").setInputFiles(path);
  await page.getByRole("img", { name: "A histogram of y" }).waitFor();
  const { result } = await profiler.send("Profiler.takePreciseCoverage");
  const counts = result.flatMap(({ functions }) =>
    functions.flatMap(({ ranges }) => ranges.map(({ count }) => count)),
  );
  // Any loop over the rows would run some line 200,000 times.
  expect(Math.max(...counts)).toBeGreaterThan(0);
  expect(Math.max(...counts)).toBeLessThan(rows.length / 4);
  await fit(page, { "Draws a chain": "100" });
  await page.getByText("200,000 observations").waitFor();
});

test("a Parquet file is read, by a library that the worker loads on demand", async () => {
  const page = await playground();
  const buffer = Buffer.from(
    parquetWriteBuffer({ columnData: [{ name: "loss", data: [1.5, 2.5, 4.5], type: "DOUBLE" }] }),
  );
  await page.locator("input[type=file]").setInputFiles({ name: "losses.parquet", mimeType: "", buffer });
  await page.getByRole("img", { name: "A histogram of loss" }).waitFor();
  expect(await page.locator(".output rect").count()).toBe(4);
});
