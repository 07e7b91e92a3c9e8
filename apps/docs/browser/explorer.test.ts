import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { DARK_PHONE, expectUsable, visit } from "./visit";

const figures = async (page: Page) => (await page.locator(".figures strong").allInnerTexts()).map(Number);
const valueOf = async (handle: Locator) => Number(await handle.getAttribute("aria-valuenow"));

async function centreOf(handle: Locator): Promise<{ x: number; y: number }> {
  await handle.scrollIntoViewIfNeeded();
  const box = await handle.boundingBox();
  if (!box) throw new Error("the barycenter is not drawn");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The standard normal at depth 1, whose atoms are ±√(2/π). */
async function twoAtoms(page: Page): Promise<Locator> {
  await expect
    .poll(async () => {
      await page.getByLabel("Distribution", { exact: true }).selectOption("normal");
      await page.getByLabel("Depth").fill("1");
      return page.locator("[role=slider]").count();
    })
    .toBe(3);
  return page.getByRole("slider", { name: "Level 2, barycenter 2" });
}

test("the explorer shows the normal's known barycenters and errors, and follows the keyboard", async () => {
  const page = await visit("explorer.html");
  const atom = await twoAtoms(page);
  expect(await valueOf(atom)).toBeCloseTo(Math.sqrt(2 / Math.PI), 10);
  expect((await figures(page))[2]).toBeCloseTo(Math.sqrt(1 - 2 / Math.PI), 3);

  await page.getByLabel("Depth").press("ArrowLeft");
  expect(await figures(page)).toEqual([0, 0.798, 1]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("PageUp");
  // A point mass at 0.7, a tenth of the axis, has W₂² = 1 + 0.7².
  expect(await figures(page)).toEqual([0.7, 0.986, 1.22]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await figures(page)).toEqual([0, 0.798, 1]);
  await expectUsable(page, ".explorer");
});

test("dragging an atom changes the weights and the error, but not the mean, and stops short of its parent", async () => {
  const page = await visit("explorer.html");
  const atom = await twoAtoms(page);
  const [, , before] = await figures(page);
  const { x, y } = await centreOf(atom);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 60, { steps: 3 });
  expect((await centreOf(atom)).x).toBeCloseTo(x + 200, 0);
  const [mean, , after] = await figures(page);
  expect(mean).toBe(0);
  expect(after).toBeGreaterThan(before);
  const left = Math.sqrt(2 / Math.PI);
  const weight = left / (left + (await valueOf(atom)));
  expect(await page.getByRole("img", { name: "The atoms" }).textContent()).toContain(weight.toFixed(2));
  await page.mouse.move(5, y);
  await page.mouse.up();
  expect(await valueOf(atom)).toBeCloseTo(0.07, 10);
});

test("a finger drags a barycenter on a phone", async () => {
  const page = await visit("explorer.html", DARK_PHONE);
  const atom = await twoAtoms(page);
  const { x, y } = await centreOf(atom);
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (const step of [20, 40, 60]) {
    await device.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [{ x: x + step, y: y - step / 2 }],
    });
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => (await centreOf(atom)).x).toBeCloseTo(x + 60, 0);
  await expectUsable(page, ".explorer");
});
