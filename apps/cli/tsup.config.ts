import type { Options } from "tsup";
import { base } from "../../tsup.base";

/** The command is self-contained, and split so that each run loads only the code that it uses. */
export default {
  ...base,
  entry: ["src/dsba.ts", "src/worker.ts"],
  dts: false,
  minifyWhitespace: true,
  minifySyntax: true,
  loader: { ".wasm": "file", ".ttf": "file" },
  // Bundled CommonJS modules require Node's own.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
} satisfies Options;
