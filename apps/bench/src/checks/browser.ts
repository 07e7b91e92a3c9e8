import { existsSync } from "node:fs";
import { median } from "simple-statistics";
import type { Site } from "../../../docs/browser/site";
import { type Check, SetupError } from "../harness/check";
import { figure } from "../harness/markdown";
import { appPath } from "../harness/paths";
import { runNode } from "../harness/timing";

interface Fit {
  readonly file: string;
  readonly column: string;
  readonly event?: string;
  /** Fixed, since a seed gives other draws in a browser, and so another time to converge. */
  readonly draws: number;
}

interface Times {
  readonly fit: Fit;
  readonly chromium: string;
  readonly inBrowser: number;
  readonly inNode: number;
}

const FITS: readonly Fit[] = [
  { file: "school-scores.csv", column: "score", draws: 1000 },
  { file: "faithful.csv", column: "eruptions", draws: 1000 },
  { file: "lung.csv", column: "days", event: "event", draws: 1000 },
  { file: "galaxies.csv", column: "velocity", draws: 10_000 },
];
const REPEATS = 7;
const LARGEST_RATIO = 1.5;

const pathOf = ({ file }: Fit) => appPath("..", "..", "examples", file);

/** The seconds that the playground reports, on a page that has fitted nothing yet. */
async function timeInBrowser({ browser, url }: Site, fit: Fit, seed: number): Promise<number> {
  const page = await browser.newPage();
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const ready = () => page.getByText("Ready to fit").waitFor();
  await page.goto(`${url}playground.html`);
  await ready();
  await page.locator("input[type=file]").setInputFiles(pathOf(fit));
  await page.getByText("More settings").click();
  await field("Column").selectOption(fit.column);
  await field("Event, 0 if censored").selectOption(fit.event ?? "");
  await field("Draws a chain").fill(String(fit.draws));
  await field("Seed").fill(String(seed));
  await ready();
  await page.getByRole("button", { name: "Fit", exact: true }).click();
  const seconds = await page.locator("[data-seconds]").getAttribute("data-seconds", { timeout: 300_000 });
  await page.close();
  return Number(seconds);
}

/** The same span in a new process: from the data in memory to the summary. */
function timeInNode(fit: Fit, seed: number): number {
  const script = appPath("scripts", "time-fit.js");
  return Number(runNode([script, JSON.stringify({ ...fit, file: pathOf(fit), seed })]).stdout);
}

async function measure(fit: Fit, repeats: number): Promise<Times> {
  const directory = appPath("..", "docs", "dist");
  if (!existsSync(directory)) throw new SetupError("the site is not built; run pnpm build");
  // Playwright is slow to load, and no other check needs it.
  const { openSite } = await import("../../../docs/browser/site");
  const site = await openSite(directory);
  try {
    const inBrowser: number[] = [];
    const inNode: number[] = [];
    for (let seed = 1; seed <= repeats; seed++) {
      inNode.push(timeInNode(fit, seed));
      inBrowser.push(await timeInBrowser(site, fit, seed));
    }
    return { fit, chromium: site.browser.version(), inBrowser: median(inBrowser), inNode: median(inNode) };
  } finally {
    await site.close();
  }
}

export const browser: Check<Times> = {
  summary: "A fit's time in the playground, against Node (needs chromium)",
  timed: true,
  cases: ({ quick }) =>
    FITS.map((fit) => ({ name: fit.file, measure: () => measure(fit, quick ? 1 : REPEATS) })),
  report(results, { quick }) {
    const worst = Math.max(...results.map(({ inBrowser, inNode }) => inBrowser / inNode));
    return {
      tables: [
        {
          caption:
            `Seconds from the data in memory to the summary, with four chains: the median of ${quick ? 1 : REPEATS} ` +
            `runs, each in a new page or process. The time in Chromium ${results[0].chromium} includes starting ` +
            "the chains' workers and drawing the density as it forms.",
          columns: ["Data", "Draws a chain", "Node", "Playground", "Ratio"],
          rows: results.map(({ fit, inBrowser, inNode }) => [
            fit.file,
            ...[fit.draws, inNode, inBrowser, inBrowser / inNode].map((value) => figure(value)),
          ]),
        },
      ],
      targets: [
        {
          claim: `a fit in the playground takes at most ${LARGEST_RATIO} times as long as in Node (the most is ${figure(worst)})`,
          met: worst <= LARGEST_RATIO,
        },
      ],
    };
  },
};
