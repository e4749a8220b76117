// Bundles every entry point into dist/. With --watch, it rebuilds on change.
import { build, context, type BuildOptions } from "esbuild";

const node: BuildOptions = {
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  mainFields: ["module", "main"],
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  logLevel: "warning",
};

const bundles: BuildOptions[] = [{ ...node, entryPoints: {} }];

await Promise.all(
  bundles.map(async (options) =>
    process.argv.includes("--watch") ? (await context(options)).watch() : build(options),
  ),
);
