import type { Scoped } from "../../files/matching";
import { absolutePath, besideFile, childOf, isWithin, nameOf, parentOf } from "../../files/paths";
import { firstOfEach } from "../../base/lists";
import { parsedOnce, type Document } from "../../base/text/document";
import { asGlobs, asText, fieldAt } from "../../base/text/fields";
import { blocksIn } from "../../base/text/markdown";
import type { Entry, EntryKind } from "../entry";
import type { Scan } from "../scan";
import { workspaceSettingsPath, type EditorSettings } from "../shared/editor-settings";
import { readFilled } from "../shared/gather";
import { followImports, importedEntry, noteUnlexed, type Import, type Reference } from "../shared/imports";
import type { Described } from "../shared/listed";
import { fileEntry } from "../shared/rules";
import { always, atAnyDepth, whenClientMatches, withoutExtensions, type Trigger } from "../shared/triggers";
import { isClaudeRule, rootsOf } from "./locations";

const EVERY_FILE = new Set(["**", "**/*", "*"]);
const REPOSITORY_FILE = "copilot-instructions.md";

/** Each switch is on by default. */
const ROOT_FILES = [
  { setting: "chat.useAgentsMdFile", paths: ["AGENTS.md"] },
  {
    setting: "chat.useClaudeMdFile",
    paths: ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "~/.claude/CLAUDE.md"],
  },
  {
    setting: "github.copilot.chat.codeGeneration.useInstructionFiles",
    paths: [`.github/${REPOSITORY_FILE}`, `~/.copilot/${REPOSITORY_FILE}`],
  },
];

/** The globs that an instruction file applies to. A Claude rule without any applies to all. */
export function globsOf({ document, frontmatter: { fields } }: Described): string[] {
  if (!isClaudeRule(document.path)) return asGlobs(fields.applyTo);
  return asGlobs(fields.paths).length > 0 ? asGlobs(fields.paths) : ["**"];
}

/** The files that are sent whole, frontmatter included. */
export function attachments(scan: Scan, settings: EditorSettings, files: readonly Described[]): Entry[] {
  const applying = settings("chat.includeApplyingInstructions") === false ? [] : files;
  const entries = [...applying.flatMap((file) => byGlobs(scan, file)), ...rootFiles(scan, settings)];
  if (settings("chat.includeReferencedInstructions") === true) entries.push(...linkedFiles(scan, entries));
  return [...withoutRepeats(entries), ...fromSettings(scan, settings)];
}

function attachment(kind: EntryKind, document: Document, trigger: Trigger): Entry {
  return fileEntry(kind, document, trigger, `<attachment filePath="${document.path}">\n`, "\n</attachment>\n");
}

function byGlobs(scan: Scan, file: Described): Entry[] {
  const globs = globsOf(file);
  if (globs.length === 0 || !file.document.text.trim()) return [];
  const isForAll = globs.some((glob) => EVERY_FILE.has(glob));
  const trigger = isForAll ? always("applies to every file") : whenClientMatches(globs, asVsCodeReads);
  return [attachment("rule", file.document, trigger)];
}

/** The editor's own globs, held against a file's whole path. They have no `!`, no escapes and no `./`. */
function asVsCodeReads(globs: readonly string[]): Scoped {
  const patterns = globs
    .filter((glob) => !/^[/!]|(?:^|\/)\.\.?\/|\\/.test(glob))
    .map((glob) => withoutExtensions(atAnyDepth(glob)).replace(/\/$/, "/**"));
  return { patterns, matching: { ignoreCase: true } };
}

/** Their names match in any letter case. */
function rootFiles(scan: Scan, settings: EditorSettings): Entry[] {
  const typed = ROOT_FILES.flatMap(({ setting, paths }) => (settings(setting) === false ? [] : paths));
  const paths = new Set<string>();
  for (const path of typed.flatMap((file) =>
    rootsOf(scan, settings).map((root) => absolutePath(file, root, scan.home)),
  )) {
    for (const name of scan.names(parentOf(path))) {
      if (name.toLowerCase() === nameOf(path).toLowerCase()) paths.add(childOf(parentOf(path), name));
    }
  }
  return readFilled(scan, [...paths]).map((document) =>
    attachment("instructions", document, always(`Copilot attaches ${nameOf(document.path)} to every request`)),
  );
}

/** Of files with the same text, one is sent: the first that is not a link. */
function withoutRepeats(entries: readonly Entry[]): Entry[] {
  const isLink = ({ document }: Entry): number => Number(document?.path !== document?.realPath);
  const sent = entries.filter(({ tier }) => tier === "always").sort((a, b) => isLink(a) - isLink(b));
  const kept = new Set(firstOfEach(sent, ({ document }) => document?.text.trim() ?? ""));
  return entries.filter((entry) => entry.tier !== "always" || kept.has(entry));
}

/** A code span, which hides what is in it, or a link's target, or `#file:`. */
const LINK = /`[^`\n]*`|\]\(([^\s()]+)(?: "[^"\n]*")?\)|#file:([^\s`]*[\w/])/g;

const linksIn = parsedOnce((text): Reference[] =>
  blocksIn(text)
    .filter(({ token }) => token.type !== "code")
    .flatMap(({ start, end }) =>
      [...text.slice(start, end).matchAll(LINK)].flatMap(({ 0: whole, 1: link, 2: file, index }) => {
        const target = link ?? file;
        if (target === undefined || /^[a-z][\w+.-]+:|#/i.test(target)) return [];
        return { start: start + index, end: start + index + whole.length, target };
      }),
    ),
);

/** Links are followed from Copilot's own instruction files, and not from AGENTS.md, CLAUDE.md or a plain document. */
function linkedFiles(scan: Scan, entries: readonly Entry[]): Entry[] {
  const hasLinks = (path: string): boolean => /[.-]instructions\.md$|\.prompt\.md$/i.test(path) || isClaudeRule(path);
  const sent = entries.filter(({ tier }) => tier === "always");
  const loaded = new Set(sent.flatMap(({ document }) => document?.realPath ?? []));
  const flattened = (imports: readonly Import[]): Import[] =>
    imports.flatMap((one) => [one, ...flattened(one.imports)]);
  const linked: Entry[] = [];
  for (const { document, tier, patterns } of new Set([...sent, ...entries])) {
    if (!document) continue;
    const imports = followImports(scan, document, {
      agentName: "Copilot",
      maxHops: Infinity,
      referencesIn(importer) {
        if (!hasLinks(importer.path)) return [];
        noteUnlexed(scan, importer, /\]\(|#file:/);
        return linksIn(importer);
      },
      resolve: (target, { path }) =>
        target.startsWith("~/") ? absolutePath(target, scan.cwd, scan.home) : besideFile(path, target),
      refusal: (path) => (isWithin(scan.cwd, path) || hasLinks(path) ? undefined : "it is outside the opened folder"),
      loaded: tier === "always" ? loaded : new Set(loaded),
    });
    for (const found of flattened(imports)) {
      if (!found.document?.text.trim()) continue;
      const imported = { ...importedEntry(scan, found, found.document), tier, patterns };
      linked.push(attachment("import", found.document, imported));
    }
  }
  return linked;
}

/** The older way: texts and files that are named in a setting. One that is for a language is left out. */
function fromSettings(scan: Scan, settings: EditorSettings): Entry[] {
  const key = "github.copilot.chat.codeGeneration.instructions";
  const setting = settings(key);
  const items = (Array.isArray(setting) ? setting : []).filter((item) => !fieldAt(item, "language"));
  const values = (field: string): string[] => items.flatMap((item) => asText(fieldAt(item, field)) ?? []);
  const trigger = always(`named in the setting ${key}`);
  const files = readFilled(
    scan,
    values("file").map((file) => absolutePath(file, scan.cwd, scan.home)),
  );
  const entries = files.map((document) => fileEntry("instructions", document, trigger, "", "\n"));
  const parts = values("text").map((text) => `${text}\n`);
  if (parts.length > 0) entries.push({ kind: "instructions", path: workspaceSettingsPath(scan), ...trigger, parts });
  return entries;
}
