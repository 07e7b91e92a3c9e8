import { createRequire } from "node:module";
import { type MarkdownRenderer, defineConfig } from "vitepress";
import { sidebar } from "./sidebar";

// The plugin is CommonJS, and its types are for another copy of markdown-it than the one in VitePress.
const katex: (markdown: MarkdownRenderer) => void = createRequire(import.meta.url)(
  "@vscode/markdown-it-katex",
).default;

/** Inline code of up to this many characters fits a phone's line. */
const SHORT_CODE = 24;

/** Without this, a line may break between a flag's hyphens and its name. */
function keepShortCodeWhole(markdown: MarkdownRenderer): void {
  markdown.core.ruler.push("short-code", ({ tokens }) => {
    for (const token of tokens.flatMap(({ children }) => children ?? [])) {
      if (token.type === "code_inline" && token.content.length <= SHORT_CODE)
        token.attrJoin("class", "unbroken");
    }
  });
}

export default defineConfig({
  title: "dsba",
  description: "Bayesian density estimation and regression with a known mean",
  lang: "en-GB",
  base: process.env.DOCS_BASE ?? "/",
  outDir: "dist",
  srcExclude: ["README.md"],
  rewrites: { "generated/api/:page": "api/:page" },
  transformHead: ({ siteData }) => [["link", { rel: "icon", href: `${siteData.base}logo.svg` }]],
  markdown: {
    config: (markdown) => markdown.use(katex, { throwOnError: true }).use(keepShortCodeWhole),
  },
  // The plugin only logs a formula that does not parse, and marks it in the page.
  transformHtml(html, _, { page }) {
    if (html.includes("katex-error")) throw new Error(`${page} has a formula that does not parse`);
  },
  vite: {
    // The file reader loads its xlsx and Parquet libraries on demand, which only a module worker can do.
    worker: { format: "es" },
    build: { target: "es2022" },
    // Vite would bundle workspace packages to render the pages, where Node can import them as they are.
    ssr: { external: ["@dsba/plot", "@dsba/sba-core"] },
  },
  themeConfig: {
    logo: { src: "/logo.svg", alt: "" },
    nav: [
      { text: "Manual", link: "/guide/getting-started", activeMatch: "^/(guide|how-to|reference)/" },
      { text: "Playground", link: "/playground" },
      { text: "Array explorer", link: "/explorer" },
      { text: "API", link: "/api/", activeMatch: "^/api/" },
    ],
    sidebar,
    outline: [2, 3],
    search: {
      provider: "local",
      options: {
        // Without these headings, a match in a function's parameters is listed under the function.
        _render: (source, env, markdown) =>
          markdown.render(source.replace(/^#{4,} (Parameters|Type Parameters|Returns|Example)$/gm, ""), env),
      },
    },
    footer: { message: "Released under the MIT licence." },
  },
});
