import { existsSync, mkdirSync, readFileSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Options } from "tsup";

export const NOTICES = "dist/THIRD-PARTY-NOTICES.txt";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const read = (path: string) => readFileSync(path, "utf8").trim();
const manifestIn = (folder: string) => JSON.parse(read(join(folder, "package.json")));

/** These are known to ship their own source alone. Others, such as linkedom, have their dependencies built in. */
const PLAIN_SOURCE = /^(@dsba\/|@stdlib\/|tsup$)/;

/** The folder of the dependency that holds a bundled file; none for the package's own source. */
function ownerOf(file: string): string | undefined {
  const installed = file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
  const workspace = file.match(/^\.\.\/.*(?=\/dist\/)/)?.[0];
  const folder = installed ?? workspace;
  return folder && resolve(folder);
}

/** The folders of the dependencies that may be built into a package. pnpm links them beside it. */
function builtInto(folder: string): string[] {
  const { name, dependencies = {} } = manifestIn(folder);
  if (PLAIN_SOURCE.test(name)) return [];
  const modules = folder.slice(0, -name.length);
  return Object.keys(dependencies).map((dependency) => realpathSync(join(modules, dependency)));
}

/** A package's licence files, or else the licence section of its README. */
function licenceIn(folder: string): string | undefined {
  const texts = (pattern: RegExp) =>
    readdirSync(folder)
      .filter((file) => pattern.test(file))
      .map((file) => read(join(folder, file)))
      .join("\n\n");
  return texts(/^(licen[cs]e|copying|notice)/i) || texts(/^readme/i).match(/^#+ licen[cs]e.*/ims)?.[0];
}

/** A workspace package passes on the notices of what it bundles in turn. */
function noticeOf(folder: string): { title: string; text: string } | undefined {
  const { name, version, license, repository } = manifestIn(folder);
  if (name.startsWith("@dsba/")) {
    const path = join(folder, NOTICES);
    return existsSync(path) ? { title: `By way of ${name}`, text: read(path) } : undefined;
  }
  return {
    title: `${name} ${version} (${license}), source: ${repository?.url ?? repository ?? "its npm package"}`,
    text: licenceIn(folder) ?? `Its package has no licence file. See https://spdx.org/licenses/${license}.`,
  };
}

/** Each distinct text once, under the packages that it covers. */
function noticesOf(folders: Iterable<string>): string {
  const titles = new Map<string, string[]>();
  for (const { title, text } of [...folders].sort().flatMap((folder) => noticeOf(folder) ?? []))
    titles.set(text, [...(titles.get(text) ?? []), title]);
  const rule = "=".repeat(80);
  return Array.from(titles, ([text, names]) => [rule, ...names, rule, "", text, ""].join("\n")).join("\n");
}

/** Writes the licences of the dependencies that a build bundles. Builds that share the plugin share the file. */
export function thirdPartyNotices(): Plugin {
  const folders = new Set<string>();
  return {
    name: "third-party-notices",
    setup: (build) =>
      build.onEnd(({ metafile }) => {
        const files = Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.keys(inputs));
        for (const folder of files.flatMap((file) => ownerOf(file) ?? [])) folders.add(folder);
        // A set's loop also visits what is added on the way.
        for (const folder of folders) for (const inner of builtInto(folder)) folders.add(inner);
        const notices = noticesOf(folders);
        if (!notices) return;
        mkdirSync(dirname(NOTICES), { recursive: true });
        writeFileSync(NOTICES, notices);
      }),
  };
}
