import { isIgnored } from "../../files/crawl";
import { LIMITS } from "../../files/files";
import { besideFile, isWithin, nameOf } from "../../files/paths";
import { lineAt, type Document, type Span } from "../../base/text/document";
import { lexedEnd } from "../../base/text/line-limit";
import { excerpt, type Entry, type Part } from "../entry";
import type { Scan } from "../scan";
import { noteStrayImport, strayImports } from "./stray-imports";

/** For one file and all that it imports. More would bury every other finding. */
const MOST_NOTES = 100;

/** A place in a file that names another file. */
export interface Reference extends Span {
  /** The path as the agent reads it, without the `@`. */
  readonly target: string;
}

export interface ImportRules {
  readonly agentName: string;
  readonly maxHops: number;
  /** For an agent that imports by `@path`: whether it takes "\ " for a space. Its near misses are then noted. */
  readonly atSign?: { readonly escapesSpaces: boolean };
  /** Wrap it in `parsedOnce`. */
  readonly referencesIn: (document: Document) => readonly Reference[];
  /** The syntax is used for nothing but imports, so any missing target is a broken one. */
  readonly isUnmistakable?: boolean;
  /** It can import from outside the repository. */
  readonly leavesProject?: boolean;
  /** Default: relative to the importing file. */
  readonly resolve?: (target: string, importer: Document) => string;
  /** Why the agent will not import a file that exists, as a phrase: "it is outside the repository". */
  readonly refusal?: (path: string, realPath: string, target: string, bytes: number) => string | undefined;
  /** Whether the user has told the agent to leave a file out, which needs no finding. */
  readonly isExcluded?: (path: string) => boolean;
  /** Real paths that are loaded. Given, each file is imported once. Without it, repeats are sent and only cycles stop. */
  readonly loaded?: Set<string>;
  /** Whether a cycle back to the first file goes round once before it is stopped. */
  readonly forgetsStart?: boolean;
}

export interface Import {
  readonly importer: Document;
  readonly reference: Reference;
  readonly path: string;
  readonly outcome: "loaded" | "missing" | "repeat" | "refused" | "too-deep";
  /** When it is missing: whether a folder is there instead. */
  readonly isFolder?: boolean;
  /** When it is a repeat. */
  readonly realPath?: string;
  /** When it is loaded. */
  readonly document?: Document;
  readonly imports: readonly Import[];
}

/** For an agent with no limit of its own. Imports are walked by recursion. */
const LONGEST_CHAIN = 200;

/** Every reference of a document, followed depth first. It notes the ones that plainly meant to load and do not. */
export function followImports(scan: Scan, start: Document, rules: ImportRules): Import[] {
  let [followed, repeatableBytes, noted] = [0, 0, 0];
  const pathIn = (importer: Document, written: string): string =>
    rules.resolve?.(written, importer) ?? besideFile(importer.path, written);

  function importsOf(importer: Document, chain: readonly string[]): Import[] {
    const imports: Import[] = [];
    const strays = rules.atSign ? strayImports(scan, importer, rules, (written) => pathIn(importer, written)) : [];
    for (const reference of rules.referencesIn(importer)) {
      // Those that lead nowhere count too: files that are imported again and again multiply them.
      if (++followed > LIMITS.filesPerReport) {
        scan.passLimit(start.path, "20,000 files a report");
        break;
      }
      const isStray = strays.some(({ start }) => start === reference.start);
      imports.push(follow(importer, reference, chain, isStray));
    }
    for (const stray of strays) if (++noted <= MOST_NOTES) noteStrayImport(scan, importer, rules, stray);
    return imports;
  }

  function follow(importer: Document, reference: Reference, chain: readonly string[], isStray: boolean): Import {
    const { target } = reference;
    const path = pathIn(importer, target);
    const hasWindowsSlash = rules.atSign !== undefined && target.includes("\\") && scan.at.platform !== "win32";
    const ended = (outcome: Import["outcome"]): Import => ({ importer, reference, path, outcome, imports: [] });
    const note = (code: "broken-import" | "not-loaded", message: string): void => {
      if (++noted <= MOST_NOTES)
        scan.note({ code, path: importer.path, line: lineAt(importer, reference.start), message, name: target });
    };

    const notesBefore = scan.notes.length;
    // Each name in a path is looked up, so text that only looks like a very deep one would be slow.
    const found = hasWindowsSlash || target.split("/").length > LIMITS.folderDepth ? undefined : scan.find(path);
    if (scan.notes.slice(notesBefore).some(({ code }) => code === "unreadable")) return ended("missing");
    if (!found || found.stat.kind === "folder") {
      if (!isStray && !found && isPlainlyMissing(scan, path, target, rules.isUnmistakable) && !isUsersOwn(scan, path)) {
        note("broken-import", `${scan.display(path)} is imported here, and ${whyMissing(scan, path)}.`);
      }
      const mayLoad = isWithin(scan.root, path) || rules.leavesProject;
      if (!found && !isStray && mayLoad && isMeantAsPath(target, rules.isUnmistakable)) {
        scan.cannotSee({ kind: "import", path: importer.path, line: lineAt(importer, reference.start), name: target });
      }
      return { ...ended("missing"), isFolder: found !== undefined };
    }
    if (rules.loaded?.has(found.realPath) ?? chain.includes(found.realPath, rules.forgetsStart ? 1 : 0))
      return { ...ended("repeat"), realPath: found.realPath };
    if (rules.isExcluded?.(path)) return ended("refused");
    if (chain.length > LONGEST_CHAIN) {
      scan.unreadable(path, `it is past the limit of ${LONGEST_CHAIN} hops of imports. Import it nearer the top`);
      return ended("too-deep");
    }
    const isTooDeep = chain.length > rules.maxHops;
    const refusal = isTooDeep
      ? `it follows imports for ${rules.maxHops} hops only. Import it from a file nearer the top`
      : rules.refusal?.(path, found.realPath, target, found.stat.kind === "file" ? found.stat.size : 0);
    if (refusal !== undefined) {
      note("not-loaded", `${rules.agentName} does not import ${target}: ${refusal}.`);
      return ended(isTooDeep ? "too-deep" : "refused");
    }

    const document = scan.read(path);
    if (!document) return ended("missing");
    if (!rules.loaded && (repeatableBytes += document.bytes.length) > LIMITS.fileBytes) {
      scan.passLimit(start.path, "16 MiB a file, with its imports");
    }
    rules.loaded?.add(found.realPath);
    return { ...ended("loaded"), document, imports: importsOf(document, [...chain, found.realPath]) };
  }

  rules.loaded?.add(start.realPath);
  return importsOf(start, [start.realPath]);
}

/** For an agent that reads Markdown. What `markup` finds past the lexer's limit could change what is sent. */
export function noteUnlexed(scan: Scan, document: Document, markup: RegExp): void {
  const { path, text } = document;
  const end = lexedEnd(text);
  if (!markup.test(text.slice(end))) return;
  const message = `${scan.display(path)} is past the limit of 100,000 lines of Markdown, so its imports from here on are not counted. Split the file.`;
  scan.note({ code: "unreadable", path, line: lineAt(document, end), message });
}

/** The fields that every imported entry has. */
export function importedEntry(scan: Scan, { importer, reference }: Import, document: Document): Omit<Entry, "parts"> {
  return {
    kind: "import",
    tier: "always",
    path: document.path,
    document,
    reason: `imported by ${scan.display(importer.path)}:${lineAt(importer, reference.start)}`,
    importedAt: { document: importer, start: reference.start, end: reference.end },
  };
}

/** A span of a file, for an agent that pastes imports in. `partsFor` gives what takes the place of a reference. */
export function withPasted(
  document: Document,
  { start, end }: Span,
  imports: readonly Import[],
  partsFor: (imported: Import) => readonly Part[],
): Part[] {
  const parts: Part[] = [];
  let from = start;
  for (const imported of imports) {
    parts.push(excerpt(document, { start: from, end: imported.reference.start }), ...partsFor(imported));
    from = imported.reference.end;
  }
  return [...parts, excerpt(document, { start: from, end: Math.max(from, end) })];
}

/** A file that .gitignore names is for each user to make, or to do without. */
function isUsersOwn({ root, at }: Scan, path: string): boolean {
  return isWithin(root, path) && isIgnored(at.files, root, path);
}

function whyMissing(scan: Scan, path: string): string {
  for (const other of [path.normalize("NFC"), path.normalize("NFD")]) {
    if (other !== path && scan.find(other)) {
      return "the file's name has its accents in another Unicode form, which only macOS takes for the same. Rename it";
    }
  }
  return "does not exist. Fix the path, or remove the import";
}

const DOCUMENT_NAME = /\.(?:md|mdx|mdc|markdown|txt|rst|json|ya?ml|toml)$/i;

/** `@types/node` and `@someone` are no imports to their author. */
function isMeantAsPath(target: string, isUnmistakable = false): boolean {
  const isPath = isUnmistakable || /^(?:~|\.{1,2})\//.test(target) || DOCUMENT_NAME.test(target);
  return isPath && !/[*<{$]/.test(target);
}

/** A file is not missing when the pass that sees only the project cannot see it. */
export function isPlainlyMissing(scan: Scan, path: string, target: string, isUnmistakable = false): boolean {
  const isHidden = !scan.at.isPersonal && (/^[~/]/.test(scan.display(path)) || nameOf(path).includes(".local."));
  return !isHidden && isMeantAsPath(target, isUnmistakable);
}

const CLOSING_PUNCTUATION = ".,:;!?)]}";

/** A path without the marks that close its sentence or bracket. */
export function withoutPunctuation(text: string): string {
  let end = text.length;
  while (end > 0 && CLOSING_PUNCTUATION.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
