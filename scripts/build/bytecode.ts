// The CLI's main bundle. Its bytecode is stored after an audit, so that it holds the functions that an audit runs.
import { buildSync, type BuildOptions, type Plugin } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytecodePath } from "../../src/cli/precompiled";
import { PROJECT } from "../support/programs";
import { deferred } from "./deferred";
import { node } from "./node-bundle";
import { layOutWarmUp } from "./warm-up";

const BUNDLE = join(PROJECT, "dist/cli-main.cjs");

const RECORDER = `
  import { writeFileSync } from "node:fs";
  import { bytecodePath, runPrecompiled } from "./src/cli/precompiled";
  const bundle = ${JSON.stringify(BUNDLE)};
  // The bytecode is loaded before the CLI changes any flag, so it must be made with none changed.
  require("node:v8").setFlagsFromString = () => undefined;
  const script = runPrecompiled(bundle);
  process.on("exit", () => {
    writeFileSync(bytecodePath(bundle), script.createCachedData());
    // The workspace is over its budget on purpose.
    if (process.exitCode === 1) process.exitCode = 0;
  });
`;

/** esbuild leaves the other characters in regular expressions as they are. */
const asciiOnly: Plugin = {
  name: "ascii-only",
  setup(build) {
    const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    build.onEnd(() => writeFileSync(BUNDLE, readFileSync(BUNDLE, "utf8").replace(/[\x80-\uffff]/g, escaped)));
  },
};

/** Names are kept, so that a stack trace can be read. */
export const cliMain: BuildOptions = {
  ...node,
  entryPoints: { "cli-main": "src/cli/main.ts" },
  minifyWhitespace: true,
  // As a script it gives a function, so that the launcher need not copy it to wrap it. As a module it runs.
  banner: {
    js: "((main) => (this === globalThis ? main : main(require, __filename, __dirname)))(function (require, __filename, __dirname) {",
  },
  footer: { js: "})" },
  plugins: [...(node.plugins ?? []), deferred, asciiOnly],
};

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
    const cwd = layOutWarmUp(join(scratch, "project"));
    execFileSync(process.execPath, [recorder], { cwd, env: { HOME: scratch, USERPROFILE: scratch } });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
