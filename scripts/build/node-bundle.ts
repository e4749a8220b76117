import type { BuildOptions } from "esbuild";

/** What every bundle that runs in Node shares. */
export const node: BuildOptions = {
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  mainFields: ["module", "main"],
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  // Inlines the constants of modules that import nothing, which the token engine reads in its inner loops.
  minifySyntax: true,
  logLevel: "warning",
  // Only code run from source reads import.meta.
  logOverride: { "empty-import-meta": "silent" },
};
