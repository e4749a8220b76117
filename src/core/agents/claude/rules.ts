import { asGlobs } from "../../text/fields";
import type { Entry } from "../entry";
import { walk } from "../shared/walk";
import { claudeFrontmatterOf } from "./frontmatter";
import type { MemoryLoader } from "./memory-loader";
import type { SettingsScope } from "./settings";

/** The rules in a folder, at any depth. A scoped rule waits for a matching file, but its imports do not. */
export async function loadRules(loader: MemoryLoader, folder: string, scope: SettingsScope): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { name, path, found } of await walk(loader.scan, folder)) {
    if (!name.endsWith(".md") || (found.realPath !== path && !loader.mayReach(found.realPath, scope))) continue;
    entries.push(...(await loader.load(path, scope, "rule", "a rule with no paths")).map(scoped));
  }
  return entries;
}

function scoped(entry: Entry): Entry {
  const patterns = entry.document ? asGlobs(claudeFrontmatterOf(entry.document).fields.paths) : [];
  if (patterns.every((pattern) => pattern === "**")) return entry;
  return { ...entry, tier: "conditional", patterns, reason: `when a file matches ${patterns.join(", ")}` };
}
