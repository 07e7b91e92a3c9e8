import { existsSync, readFileSync, readdirSync } from "node:fs";
import type { DefaultTheme } from "vitepress";

interface Section {
  readonly text: string;
  readonly folder: string;
  /** The pages that come first, by file name. The others follow alphabetically. */
  readonly order: readonly string[];
}

/** Every page in these folders is listed, under its first heading. */
const MANUAL: readonly Section[] = [
  { text: "Guide", folder: "guide", order: ["getting-started", "idea", "priors", "convergence", "limits"] },
  {
    text: "How to",
    folder: "how-to",
    order: [
      "known-mean",
      "losses",
      "proportions",
      "censored-times",
      "regression",
      "random-effects",
      "approximate",
    ],
  },
  {
    text: "Reference",
    folder: "reference",
    order: ["cli", "data-files", "model-file", "fit-file", "mathematics", "sampling", "benchmarks"],
  },
];

const API: Section = { text: "Packages", folder: "generated/api", order: ["index", "fit", "sba-core"] };

function group({ text, folder, order }: Section): DefaultTheme.SidebarItem[] {
  const directory = new URL(`../${folder}/`, import.meta.url);
  if (!existsSync(directory)) return [];
  const pages = readdirSync(directory).flatMap((file) => file.match(/^.*(?=\.md$)/) ?? []);
  const items = [...new Set([...order, ...pages.sort()])].map((page) => ({
    text: readFileSync(new URL(`${page}.md`, directory), "utf8").match(/^# (.*)$/m)?.[1] ?? page,
    link: `/${folder.replace("generated/", "")}/${page === "index" ? "" : page}`,
  }));
  return [{ text, items }];
}

export const sidebar: DefaultTheme.Sidebar = { "/api/": group(API), "/": MANUAL.flatMap(group) };
