// What the library needs beside its bundle, index.cjs: an entry for `import`, and types.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** One copy serves both module systems, so `instanceof` holds across them and a vocabulary is loaded once. */
const REEXPORT = 'export * from "./index.cjs";\n';

export function writeModuleEntry(folder = "dist"): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "index.mjs"), REEXPORT);
}

/** Writes one file with only the types that the public ones reach. */
export async function writeDeclarations(folder = "dist"): Promise<void> {
  // Loaded here because it brings the compiler, which a quick build does without.
  const { generateDtsBundle } = await import("dts-bundle-generator");
  const [declarations = ""] = generateDtsBundle(
    [{ filePath: "src/index.ts", output: { noBanner: true, exportReferencedTypes: false } }],
    { preferredConfigPath: "scripts/build/tsconfig.library.json" },
  );
  const foreign = /^import .*|^\/\/\/ <reference .*|.*\bimport\(.*/m.exec(declarations);
  if (foreign) throw new Error(`A public type needs a package that users do not have: ${foreign[0]}`);

  writeFileSync(join(folder, "index.d.cts"), declarations);
  writeFileSync(join(folder, "index.d.mts"), REEXPORT);
}
