// Bundles every entry point into dist/. With --watch, it rebuilds on change.
// --quick and --watch leave out the library's types, which take most of the time.
import { build, context, type BuildOptions } from "esbuild";
import { writeDeclarations, writeModuleEntry } from "./build/library";
import packVocabularies from "./vocabularies/pack";

const node: BuildOptions = {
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

const bundles: BuildOptions[] = [{ ...node, entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts" } }];

packVocabularies();
await Promise.all(
  bundles.map(async (options) =>
    process.argv.includes("--watch") ? (await context(options)).watch() : build(options),
  ),
);
writeModuleEntry();
if (!process.argv.includes("--quick") && !process.argv.includes("--watch")) await writeDeclarations();
