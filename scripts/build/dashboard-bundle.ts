import type { BuildOptions } from "esbuild";

/** The dashboard's page: dist/dashboard.js and dist/dashboard.css. */
export const dashboard: BuildOptions = {
  entryPoints: [
    { in: "src/dashboard/main.tsx", out: "dashboard" },
    { in: "src/dashboard/styles/index.css", out: "dashboard" },
  ],
  bundle: true,
  format: "iife",
  // VS Code 1.96 runs on Chromium 128. The others are for an editor in a browser.
  target: ["chrome128", "firefox128", "safari17.5"],
  outdir: "dist",
  minify: true,
  logLevel: "warning",
};
