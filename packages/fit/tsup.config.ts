import { defineConfig } from "tsup";
import { base } from "../../tsup.base";

const entry = { index: "src/index.ts", worker: "src/worker.ts" };

export default defineConfig({
  ...base,
  entry: { ...entry, "threads-node": "src/threads/node.ts", "threads-browser": "src/threads/browser.ts" },
  dts: { entry },
  external: ["#threads"],
});
