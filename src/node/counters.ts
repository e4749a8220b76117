import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isClaudeGeneration } from "../core/tokens/claude/vocabulary";
import type { Counters } from "../core/tokens/counter";
import { createCounters } from "../core/tokens/counters";
import { readClaudeVocabulary } from "./vocabulary-store";

/** A CommonJS bundle has no `import.meta.url`. */
const { url } = import.meta as Partial<ImportMeta>;
const thisFile = url === undefined ? __filename : fileURLToPath(url);

/** The bundles sit beside the folder, and the source two levels below the root. */
const folder = join(dirname(thisFile), thisFile.endsWith(".ts") ? "../../dist/vocabularies" : "vocabularies");

/** A vocabulary that ships with the package. */
export function readPackagedVocabulary(name: string): Uint8Array | undefined {
  const path = join(folder, `${name}.bin`);
  return existsSync(path) ? readFileSync(path) : undefined;
}

export const counters: Counters = createCounters((name) =>
  isClaudeGeneration(name) ? readClaudeVocabulary(name) : readPackagedVocabulary(name),
);
