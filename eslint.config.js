import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist/", "**/generated/", "**/.turbo/", "**/.vitepress/cache/"] },
  js.configs.recommended,
  typescript.configs.strict,
  { rules: { "@typescript-eslint/consistent-type-imports": "error", eqeqeq: "error" } },
  // A user's project, in Node and browsers, that loads the packages by `require` too.
  {
    files: ["apps/release/project/**"],
    rules: { "no-undef": "off", "@typescript-eslint/no-require-imports": "off" },
  },
  // AssemblyScript inlines on request only what carries a decorator, and only methods may carry one.
  { files: ["packages/wasm-accel/assembly/**"], rules: { "@typescript-eslint/no-extraneous-class": "off" } },
);
