import { asGlobs } from "../../base/text/fields";
import type { Frontmatter } from "../../base/text/frontmatter";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { atAnyDepth, whenMatching, type Trigger } from "../shared/triggers";
import { walk } from "../shared/walk";
import { claudeFrontmatterOf } from "./frontmatter";
import { MemoryLoader, OUTSIDE } from "./memory-loader";
import { readClaudeSettings, type Scope } from "./settings";

/**
 * The rules in a folder, at any depth, with `paths` that are written for `base`. A scoped rule waits for a matching
 * file, but its imports do not.
 */
export function loadRules(loader: MemoryLoader, folder: string, base: string, scope: Scope): readonly Entry[] {
  if (!loader.scan.find(folder)) return [];
  const alone = loader.scan.remembered(rulesAlone, folder, base, scope);
  // A file loads once, so the rules come out otherwise when one of their files has been reached another way.
  if ([...loader.loaded].some((path) => alone.loaded.has(path))) return rulesBy(loader, folder, base, scope);
  for (const path of alone.loaded) loader.loaded.add(path);
  return alone.entries;
}

function rulesAlone(
  scan: Scan,
  folder: string,
  base: string,
  scope: Scope,
): { entries: Entry[]; loaded: ReadonlySet<string> } {
  const loader = new MemoryLoader(scan, readClaudeSettings(scan));
  return { entries: rulesBy(loader, folder, base, scope), loaded: loader.loaded };
}

function rulesBy(loader: MemoryLoader, folder: string, base: string, scope: Scope): Entry[] {
  const { scan } = loader;
  const entries: Entry[] = [];
  for (const { name, path, found } of walk(scan, folder)) {
    if (!name.endsWith(".md")) {
      if (/\.(?:md[cx]?|markdown)$/i.test(name)) loader.noteSkipped(path, "a rule's name must end in .md. Rename it");
    } else if (found.realPath !== path && !loader.mayReach(found.realPath, scope)) {
      loader.noteSkipped(path, `it is behind a link, and ${OUTSIDE}`);
    } else {
      entries.push(...loader.load(path, scope, "rule", 'always loaded, because it has no "paths"'));
    }
  }
  return entries.map((entry) => {
    if (!entry.document) return entry;
    const frontmatter = claudeFrontmatterOf(entry.document);
    const reason = entry.kind === "rule" ? whyUnscoped(frontmatter) : undefined;
    const trigger = scopeOf(scan, base, frontmatter);
    return (reason ?? trigger) ? { ...entry, reason: reason ?? entry.reason, ...trigger } : entry;
  });
}

/** When a rule or a skill with `paths` is sent. They match as in a .gitignore, once a final `/**` is taken off. */
export function scopeOf(scan: Scan, base: string, { fields: { paths } }: Frontmatter): Trigger | undefined {
  const written = typeof paths === "number" ? [] : asGlobs(paths);
  const stemOf = (glob: string): string => glob.replace(/\/\*\*$/, "");
  if (written.every((glob) => stemOf(glob) === "" || stemOf(glob) === "**")) return undefined;
  const globs = written.flatMap((glob) => {
    const forms = /(?:[*/]|\.[^/]+)$/.test(glob) ? [glob] : [glob, `${glob}/**`];
    return /\/./.test(stemOf(glob)) ? forms : forms.map(atAnyDepth);
  });
  return { ...whenMatching(scan, base, globs), reason: `for files that match ${written.join(", ")}` };
}

/** For a rule whose author seems to have meant to limit it. */
function whyUnscoped({ isValidYaml, spans }: Frontmatter): string | undefined {
  if (spans.has("paths")) {
    return isValidYaml ? "a rule whose paths limit nothing" : "a rule whose paths are ignored: its YAML is not valid";
  }
  return spans.has("globs") ? 'always loaded, because it has no "paths", and "globs" is ignored' : undefined;
}
