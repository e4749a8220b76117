// Stores the CLI's bytecode after an audit of the example, so that it holds the functions that an audit runs.
import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytecodePath } from "../../src/cli/precompiled";
import { layOutExample } from "../support/example";
import { PROJECT } from "../support/programs";

const BUNDLE = join(PROJECT, "dist/cli-main.cjs");

const RECORDER = `
  import { writeFileSync } from "node:fs";
  import { bytecodePath, runPrecompiled } from "./src/cli/precompiled";
  const bundle = ${JSON.stringify(BUNDLE)};
  const script = runPrecompiled(bundle);
  process.on("exit", () => writeFileSync(bytecodePath(bundle), script.createCachedData()));
`;

export function removeBytecode(): void {
  rmSync(bytecodePath(BUNDLE), { force: true });
}

/** In a plain Node process, since V8 also refuses bytecode that was made under other flags. */
export function writeBytecode(): void {
  const scratch = mkdtempSync(join(tmpdir(), "token-budget-build-"));
  try {
    const recorder = join(scratch, "record.cjs");
    buildSync({
      stdin: { contents: RECORDER, resolveDir: PROJECT },
      bundle: true,
      platform: "node",
      outfile: recorder,
    });
    const cwd = layOutExample(join(scratch, "example"));
    execFileSync(process.execPath, [recorder], { cwd, env: { HOME: scratch, USERPROFILE: scratch } });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
