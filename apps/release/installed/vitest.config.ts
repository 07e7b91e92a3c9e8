import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["installed/*.test.ts"],
    globalSetup: "installed/setup.ts",
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
