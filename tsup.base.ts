import type { Options } from "tsup";

/** What every package's build shares. @stdlib's modules fail in native ESM, so they are bundled. */
export const base = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "es2022",
  dts: true,
  clean: true,
  removeNodeProtocol: false,
  noExternal: [/^@stdlib\//],
} satisfies Options;
