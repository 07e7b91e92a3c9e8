import { rmSync, writeFileSync } from "node:fs";
import { defineConfig, type Options } from "tsup";
import { base } from "../../tsup.base";

/** The command is self-contained: every dependency is bundled. */
const shared = {
  ...base,
  dts: false,
  clean: false,
  minifyWhitespace: true,
  minifySyntax: true,
} satisfies Options;

/** What a thread starts from is one CommonJS file, since starting Node's ESM loader is a third of the cost of --help. */
const starts = {
  ...shared,
  entry: ["src/dsba.ts", "src/worker.ts", "src/regression-worker.ts"],
  format: "cjs",
  outExtension: () => ({ js: ".js" }),
  shims: true,
  esbuildPlugins: [
    ...shared.esbuildPlugins,
    {
      name: "actions",
      setup: (build) =>
        build.onResolve({ filter: /^\.\.\/actions$/ }, () => ({ path: "./actions.mjs", external: true })),
    },
  ],
  onSuccess: async () => writeFileSync("dist/package.json", '{ "type": "commonjs" }\n'),
} satisfies Options;

/** The rest is split, so that figures and each binary format load only when they are used. */
const actions = {
  ...shared,
  entry: { actions: "src/actions/index.ts" },
  outExtension: () => ({ js: ".mjs" }),
  loader: { ".wasm": "file", ".ttf": "file" },
  // Bundled CommonJS modules require Node's own.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
} satisfies Options;

export default defineConfig(() => {
  // Once here, since the two builds run side by side.
  rmSync("dist", { recursive: true, force: true });
  return [starts, actions];
});
