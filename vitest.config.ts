import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["scripts/vocabularies/pack.ts"],
    setupFiles: ["test/support/throw-away-home.ts"],
    testTimeout: 60_000,
  },
});
