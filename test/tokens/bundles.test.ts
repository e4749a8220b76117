import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

test.each([
  ["cjs", "bundle.cjs"],
  ["esm", "bundle.mjs"],
] as const)("a bundle in %s format reads the vocabulary beside it, and only the one it uses", async (format, name) => {
  const folder = mkdtempSync(join(tmpdir(), "token-budget-bundle-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync("dist/vocabularies/cl100k_base.bin", join(folder, "vocabularies/cl100k_base.bin"));
  const contents = `import { counters } from "./src/node/counters";
    process.stdout.write(String(counters.get("cl100k_base").count("Hello, world!")));`;
  const outfile = join(folder, name);
  await build({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    platform: "node",
    format,
    outfile,
    logLevel: "error",
  });

  expect(execFileSync(process.execPath, [outfile], { cwd: tmpdir(), encoding: "utf8" })).toBe("4");
});
