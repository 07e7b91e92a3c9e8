// The root's `prepare` script: builds the command when npm installs the repository from a git URL.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";

const underNpm = basename(process.env.npm_execpath ?? "").startsWith("npm");

if (underNpm && !existsSync("apps/cli/dist/dsba.js")) {
  // pnpm would obey the settings that `npm install --global` hands down.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|location|prefix)$/i.test(name),
  );
  const env = Object.fromEntries(inherited);
  const pnpm = (words) => execSync(`npx -y pnpm@10.34.11 ${words}`, { env, stdio: "inherit" });
  pnpm("install --frozen-lockfile --prod=false --filter dsba --filter @dsba/cli...");
  pnpm("--filter @dsba/cli... run build --no-dts");
}
