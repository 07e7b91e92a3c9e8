import { defineConfig } from "tsup";
import { base } from "../../tsup.base";

const entry = { index: "src/index.ts" };

export default defineConfig({
  ...base,
  entry: { ...entry, "document-node": "src/dom/node.ts", "document-browser": "src/dom/browser.ts" },
  dts: { entry },
  external: ["#document"],
});
