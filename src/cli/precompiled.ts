import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";

type Bundle = (require: NodeJS.Require, filename: string, folder: string) => void;

/**
 * Runs a bundle with the bytecode that the build stored beside it, since compiling is a quarter of a short run. V8
 * refuses bytecode from another of its versions and then compiles as usual. It checks the source only by its length, so
 * the bundle must never be changed without its bytecode. The bundle is ASCII, which is read several times faster.
 */
export function runPrecompiled(bundle: string): Script {
  const script = new Script(readFileSync(bundle, "latin1"), { filename: bundle, cachedData: bytecodeOf(bundle) });
  (script.runInThisContext() as Bundle)(createRequire(bundle), bundle, dirname(bundle));
  return script;
}

export function bytecodePath(bundle: string): string {
  return bundle.replace(/\.cjs$/, ".bytecode");
}

function bytecodeOf(bundle: string): Buffer | undefined {
  try {
    return readFileSync(bytecodePath(bundle));
  } catch {
    return undefined;
  }
}
