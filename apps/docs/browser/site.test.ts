import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DARK_PHONE, SITE_DIRECTORY, expectUsable, site, visit } from "./visit";

test("every link and resource of every page is a file of the site, under its base path", () => {
  expect(new URL(site.url).pathname).not.toBe("/");
  const pages = readdirSync(SITE_DIRECTORY, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".html"),
  );
  expect(pages).toContain("playground.html");
  const broken = pages.flatMap((page) => {
    const html = readFileSync(join(SITE_DIRECTORY, page), "utf8");
    return [...html.matchAll(/<(a|link|script|img)\b[^>]*? (?:href|src)="([^"#]+)/g)].flatMap(
      ([, tag, address]) => {
        if ((tag === "a" ? /^[a-z]+:/ : /^data:/).test(address)) return [];
        const { href } = new URL(address, site.url + page);
        const file = href.slice(site.url.length).replace(/(^|\/)$/, "$1index.html");
        return href.startsWith(site.url) && existsSync(join(SITE_DIRECTORY, file)) ? [] : [address];
      },
    );
  });
  expect([...new Set(broken)]).toEqual([]);
});

test("the API reference has a page for each package", () => {
  const packages = readdirSync(new URL("../../../packages", import.meta.url));
  const pages = readdirSync(join(SITE_DIRECTORY, "api"));
  expect(pages.sort()).toEqual(["index", ...packages].map((name) => `${name}.html`).sort());
});

test("the home page shows a fit and typeset mathematics on a phone, in the dark", async () => {
  const page = await visit("", DARK_PHONE);
  expect(await page.locator("html").getAttribute("class")).toContain("dark");
  expect(await page.locator(".VPHero .estimate").getAttribute("d")).toMatch(/^M[\d.,L]{1000,}$/);
  expect(await page.locator(".katex-display mfrac").count()).toBe(2);
  await expectUsable(page, ".VPHome");
});

test("search leads to a function's entry in the API reference", async () => {
  const page = await visit("");
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("searchbox").fill("barycenterArray");
  await page.locator('.VPLocalSearchBox a[href*="api/sba-core"]').first().click();
  await page.getByRole("heading", { name: "@dsba/sba-core" }).waitFor();
  expect(page.url()).toContain(`${site.url}api/sba-core.html#barycenterarray`);
});
