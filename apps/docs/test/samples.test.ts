import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type TestContext, expect, test, vi } from "vitest";
import { type Block, ROOT, blocksOf, markdownFiles, readersFolder, runBlock } from "./samples";

/** `pnpm refresh` sets this, to write what the samples print and draw back into the pages. */
const REFRESH = process.env.DOCS_REFRESH === "1";
const NOT_CODE = ["text", "json", "csv"];
const NOT_CONVERGED = 3;
/** Samples in these languages run only where their packages are installed. */
const unavailable = Object.entries({
  r: ["Rscript", "-e", 'find.package(c("posterior", "jsonlite"))'],
  python: ["python3", "-c", "import pandas; from arviz import from_cmdstan"],
}).flatMap(([language, [command, ...words]]) => (spawnSync(command, words).status === 0 ? [] : [language]));

/** Runs a page's blocks in order, in one folder. Returns that, and what each `output` block should hold. */
async function runPage(markdown: string, { signal, onTestFinished }: TestContext) {
  const folder = readersFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const outputs: [Block, string][] = [];
  let printed = "";
  for (const block of blocksOf(markdown)) {
    const { language, markers, code, lines } = block;
    const file = markers.find((marker) => marker.startsWith("file="))?.slice("file=".length);
    if (file) writeFileSync(join(folder, file), code);
    if (markers.includes("output")) outputs.push([block, printed]);
    if (markers.includes("skip") || NOT_CODE.includes(language) || unavailable.includes(language)) continue;

    const { status, stdout, stderr } = await runBlock(block, folder, signal);
    expect(status, `line ${lines[0] + 1}\n${stdout}${stderr}`).toBe(
      markers.includes("unconverged") ? NOT_CONVERGED : 0,
    );
    printed = stdout;
  }
  return { folder, outputs };
}

function withOutputs(markdown: string, outputs: readonly [Block, string][]): string {
  const page = markdown.split("\n");
  for (const [{ lines }, printed] of [...outputs].reverse())
    page.splice(lines[0] + 1, lines[1] - lines[0] - 2, printed.trimEnd());
  return page.join("\n");
}

const pages = markdownFiles()
  .map((path) => ({ path, markdown: readFileSync(join(ROOT, path), "utf8") }))
  .filter(({ markdown }) => blocksOf(markdown).length > 0);

vi.setConfig({ maxConcurrency: 3, testTimeout: 300_000 });

test("the manual, the contributing page and the READMEs are all found", () => {
  expect(pages.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["apps/docs/how-to/losses.md", "CONTRIBUTING.md", "packages/fit/README.md"]),
  );
});

test.concurrent.for(pages.map(({ path, markdown }) => [path, markdown]))(
  "the samples of %s run, and make the output and figures that it shows",
  async ([path, markdown], context) => {
    const { folder, outputs } = await runPage(markdown, context);
    expect(outputs.filter(([, printed]) => printed === "")).toEqual([]);
    const figures = Array.from(markdown.matchAll(/\]\((\.\/figures\/[\w-]+\.svg)\)/g), ([, link]) => link);
    expect(figures.filter((link) => !existsSync(join(folder, basename(link))))).toEqual([]);
    if (!REFRESH) return;

    if (outputs.length > 0) writeFileSync(join(ROOT, path), withOutputs(markdown, outputs));
    for (const link of figures) {
      const target = join(ROOT, dirname(path), link);
      mkdirSync(dirname(target), { recursive: true });
      copyFileSync(join(folder, basename(link)), target);
    }
  },
);

test.for([
  ["a command that fails inside a pipe", "sh", "dsba fit missing.csv | cat\necho done", /no such file/],
  ["an import that does not exist", "js", 'import { nothing } from "@dsba/random";', /nothing/],
  [
    "typed code that throws",
    "ts",
    'const word: string = "planted";\nthrow new Error(word);',
    /Error: planted/,
  ],
  ["a success marked unconverged", "sh unconverged", "true", /line 1/],
  ["an unmarked language that cannot run", "julia", "print(1)", /mark it skip/],
] as const)("%s fails its page", async ([, info, code, message], context) => {
  await expect(runPage(`~~~${info}\n${code}\n~~~`, context)).rejects.toThrow(message);
});
