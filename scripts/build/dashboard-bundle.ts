import type { BuildOptions } from "esbuild";

/** The two webviews: a script and a style sheet for each. */
export const dashboard: BuildOptions = {
  entryPoints: [
    { in: "src/dashboard/main.tsx", out: "dashboard" },
    { in: "src/dashboard/styles/index.css", out: "dashboard" },
    { in: "src/dashboard/review/main.tsx", out: "review" },
    { in: "src/dashboard/review/review.css", out: "review" },
  ],
  bundle: true,
  format: "iife",
  // VS Code 1.96 runs on Chromium 128. The others are for an editor in a browser.
  target: ["chrome128", "firefox128", "safari17.5"],
  outdir: "dist",
  minify: true,
  logLevel: "warning",
};
