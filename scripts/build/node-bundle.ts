import type { BuildOptions, Plugin } from "esbuild";

/** Leaves the MCP client in its own file, which is loaded only to take a snapshot. */
const lazyMcp: Plugin = {
  name: "lazy-mcp",
  setup(build) {
    build.onResolve({ filter: /\/mcp\/bundle$/ }, () => ({ path: "./mcp.cjs", external: true }));
  },
};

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
  plugins: [lazyMcp],
  // `import()` becomes `require`, which needs no module loader and works in every extension host.
  supported: { "dynamic-import": false },
  logLevel: "warning",
  // Only code run from source reads import.meta.
  logOverride: { "empty-import-meta": "silent" },
};
