import type { Options } from "tsup";
import { thirdPartyNotices } from "./apps/release/src/notices";

/** What every package's build shares. */
export const base = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "es2022",
  dts: true,
  clean: true,
  removeNodeProtocol: false,
  // These are CommonJS. @stdlib fails in native ESM, and `vite dev` serves a worker's imports unconverted.
  noExternal: [/^@stdlib\//, "crc-32", "fft.js", "ml-matrix"],
  esbuildPlugins: [thirdPartyNotices()],
} satisfies Options;
