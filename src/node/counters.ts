import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Counters } from "../core/tokens/counter";
import { createCounters } from "../core/tokens/counters";

/** The bundles are CommonJS and sit beside the folder. The source is an ES module, two levels below the root. */
const folder =
  typeof __filename === "string" && __filename.endsWith(".cjs")
    ? join(__dirname, "vocabularies")
    : fileURLToPath(new URL("../../dist/vocabularies", import.meta.url));

/** A vocabulary that ships with the package. */
export function readPackagedVocabulary(name: string): Uint8Array | undefined {
  const path = join(folder, `${name}.bin`);
  return existsSync(path) ? readFileSync(path) : undefined;
}

export const counters: Counters = createCounters(readPackagedVocabulary);
