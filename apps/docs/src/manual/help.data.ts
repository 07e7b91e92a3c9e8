import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

interface Help {
  readonly overview: string;
  readonly commands: readonly { name: string; text: string }[];
}

/** VitePress replaces this module with what `load` returned at build time. */
export declare const data: Help;

const CLI = fileURLToPath(new URL("../../../cli/dist/dsba.js", import.meta.url));
const help = (...command: string[]) =>
  execFileSync(process.execPath, [CLI, ...command, "--help"], { encoding: "utf8" }).trimEnd();

export default {
  load(): Help {
    const overview = help();
    const names = overview.match(/(?<=^ {2})(?!help )[a-z]+(?= {2})/gm) ?? [];
    return { overview, commands: names.map((name) => ({ name, text: help(name) })) };
  },
};
