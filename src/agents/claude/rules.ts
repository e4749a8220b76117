import { asList, splitOutsideBraces } from "../../base/text/fields";
import type { Frontmatter } from "../../base/text/frontmatter";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import {
  alternativesOf,
  atAnyDepth,
  folderFromRoot,
  inFolder,
  whenClientMatches,
  withoutExtensions,
  type Trigger,
} from "../shared/triggers";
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

/** When a rule or a skill with `paths` is sent. Commas part its globs, and no brackets or quotes are taken off one. */
export function scopeOf(scan: Scan, base: string, { fields: { paths } }: Frontmatter): Trigger | undefined {
  const items = asList(typeof paths === "number" ? [] : paths).flatMap(splitOutsideBraces);
  const written = items.flatMap((glob) => glob.trim() || []);
  if (written.every((glob) => stemOf(glob) === "" || stemOf(glob) === "**")) return undefined;
  const within = folderFromRoot(scan, base);
  return whenClientMatches(written, (globs) => {
    const spaceless = globs.map((glob) => withoutExtensions(glob.replace(/\s*([{,}])\s*/g, "$1")));
    // Its version of the package `ignore` has no negated class.
    const gitignore = spaceless
      .flatMap(alternativesOf)
      .map((glob) => stemOf(glob).replace(/(?<!\\)\[(?=[!^])/g, "[\\"));
    const patterns = spaceless.flatMap(asPatterns).map((pattern) => inFolder(scan, base, pattern));
    return { patterns, matching: { ...(within !== undefined && { within }), gitignore, ignoreCase: true } };
  });
}

function stemOf(glob: string): string {
  return glob.replace(/\/\*\*$/, "");
}

/** A line of a .gitignore as plain globs. */
function asPatterns(glob: string): string[] {
  const forms = /(?:[*/]|\.[^/]+)$/.test(glob) ? [glob.replace(/\/$/, "/**")] : [glob, `${glob}/**`];
  if (glob.startsWith("!")) return [];
  return /\/./.test(stemOf(glob)) || glob.startsWith("/")
    ? forms.map((form) => form.replace(/^\//, ""))
    : forms.map((form) => (stemOf(glob) === "." ? form : atAnyDepth(form)));
}

/** For a rule whose author seems to have meant to limit it. */
function whyUnscoped({ isValidYaml, spans }: Frontmatter): string | undefined {
  if (spans.has("paths")) {
    return isValidYaml ? "a rule whose paths limit nothing" : "a rule whose paths are ignored: its YAML is not valid";
  }
  return spans.has("globs") ? 'always loaded, because it has no "paths", and "globs" is ignored' : undefined;
}
