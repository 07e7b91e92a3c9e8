import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist/", "**/generated/", "**/.turbo/", "**/.vitepress/cache/"] },
  js.configs.recommended,
  typescript.configs.strict,
  { rules: { "@typescript-eslint/consistent-type-imports": "error", eqeqeq: "error" } },
);
