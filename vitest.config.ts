import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

/** Tests import each package by name and get its source; workers and the CLI run from `dist`. */
export default defineConfig({
  resolve: { alias: [{ find: /^@dsba\/([a-z-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
  test: { include: ["**/test/**/*.test.ts"], maxWorkers: "100%", testTimeout: 120_000, hookTimeout: 120_000 },
});
