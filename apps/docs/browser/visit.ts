import { fileURLToPath } from "node:url";
import axe from "axe-core";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { openSite } from "./site";

/** `pnpm test:browser` builds this copy, under a base path that is not the root. */
export const SITE_DIRECTORY = fileURLToPath(new URL("../generated/site", import.meta.url));

export const DARK_PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  colorScheme: "dark",
} satisfies BrowserContextOptions;

export const site = await openSite(SITE_DIRECTORY);
afterAll(() => site.close());

/** Opens a page. The test fails if the page logs an error, or asks for anything but a file of the site. */
export async function visit(path: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await site.browser.newContext(options);
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "response",
    (response) => response.status() >= 400 && faults.push(`${response.url()} is missing`),
  );
  context.on("request", (request) => {
    const own = request.url().startsWith(site.url) || request.url().startsWith("blob:");
    if (!own || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(site.url + path);
  await page.waitForFunction(() => "__vue_app__" in Object(document.querySelector("#app")));
  return page;
}

/** The page does not scroll sideways, and axe finds no fault, of contrast or of naming, inside `selector`. */
export async function expectUsable(page: Page, selector: string): Promise<void> {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(selector)})`);
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
