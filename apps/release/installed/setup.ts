import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { TestProject } from "vitest/node";
import { ROOT, filesOf, manifestOf, published } from "../src/workspace";
import { run } from "./run";

const NODE_MAJORS = [20, 24];

declare module "vitest" {
  interface ProvidedContext {
    /** By package name. */
    tarballs: Record<string, string>;
    /** A copy of `../project` that has the libraries' tarballs and Vite installed. */
    project: string;
    /** The installed `dsba`, by where it came from. */
    commands: Record<"a tarball" | "a git URL", string>;
    /** The folder that holds `node`, by major version. */
    nodes: Record<number, string>;
  }
}

const NPM_INSTALL = ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline"];

async function pack(folder: string): Promise<Record<string, string>> {
  const filters = published.map(({ name }) => `--filter=${name}`);
  const words = ["pnpm", ...filters, "pack", "--json", "--pack-destination", folder];
  const packed: { name: string; filename: string }[] = JSON.parse(
    (await run(ROOT, words, process.env)).stdout,
  );
  return Object.fromEntries(packed.map(({ name, filename }) => [name, filename]));
}

async function installCommand(prefix: string, ...source: string[]): Promise<string> {
  await run(dirname(prefix), [...NPM_INSTALL, "--global", "--prefix", prefix, ...source]);
  return join(prefix, "bin/dsba");
}

/** Commits the working tree to a new repository, since the checkout may be shallow, detached or edited. */
async function snapshot(folder: string): Promise<string> {
  for (const file of filesOf(".")) cpSync(join(ROOT, file), join(folder, file));
  const git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"];
  for (const words of [["init"], ["add", "."], ["commit", "--message=Snapshot"]])
    await run(folder, [...git, ...words]);
  return `git+${pathToFileURL(folder)}`;
}

async function installProject(folder: string, libraries: readonly string[]): Promise<string> {
  cpSync(join(ROOT, "apps/release/project"), folder, { recursive: true });
  cpSync(join(ROOT, "examples/school-scores.csv"), join(folder, "school-scores.csv"));
  const vite = `vite@${manifestOf(".").devDependencies?.vite}`;
  await run(folder, [...NPM_INSTALL, "--prefix", folder, vite, ...libraries]);
  return folder;
}

async function installNode(folder: string, major: number): Promise<string> {
  if (process.version.startsWith(`v${major}.`)) return dirname(process.execPath);
  const source = ["--override-channels", "--channel=conda-forge", `nodejs=${major}`];
  await run(dirname(folder), ["micromamba", "create", "--yes", "--prefix", folder, ...source]);
  return join(folder, "bin");
}

/** Installs everything once, outside the checkout, in each of the ways that a user can. */
export default async function setup({ provide }: TestProject): Promise<() => void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "dsba-installed-")));
  const at = (name: string) => join(scratch, name);
  const remove = () => rmSync(scratch, { recursive: true });

  const fromGit = snapshot(at("repository")).then((url) => installCommand(at("git"), "--install-links", url));
  const fromTarballs = pack(at("tarballs")).then(async (tarballs) => {
    const { "@dsba/cli": cli, ...libraries } = tarballs;
    provide("tarballs", tarballs);
    provide("project", await installProject(at("project"), Object.values(libraries)));
    return installCommand(at("tarball"), cli);
  });
  const nodes = Promise.all(
    NODE_MAJORS.map(async (major) => [major, await installNode(at(`node-${major}`), major)]),
  );
  try {
    await Promise.allSettled([fromGit, fromTarballs, nodes]);
    provide("commands", { "a tarball": await fromTarballs, "a git URL": await fromGit });
    provide("nodes", Object.fromEntries(await nodes));
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}
