import { below, childOf, isWithin, parentOf } from "../../files/paths";
import { lineAt, trimmed, type Document } from "../../text/document";
import { excerpt, type Entry, type EntryKind } from "../entry";
import type { Note, Scan } from "../scan";
import { listedEntry, manualEntry, readDescribed, type Described } from "./listed";
import { byName, missingField, withoutFlawed } from "./skills";

/** When a file is sent, and why. */
export type Trigger = Pick<Entry, "tier" | "reason" | "patterns">;

export function always(reason: string): Trigger {
  return { tier: "always", reason };
}

export function manual(reason: string): Trigger {
  return { tier: "manual", reason };
}

/** `globs` are written for `folder`. One without a slash matches a file of that name at any depth. */
export function whenMatching(scan: Scan, folder: string, globs: readonly string[]): Trigger {
  const prefix = folder !== scan.root && isWithin(scan.root, folder) ? `${below(scan.root, folder)}/` : "";
  const literalPrefix = prefix.replace(/[\\*?[\]{}()]/g, "\\$&");
  const patterns = globs
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => (glob.includes("/") || glob === "**" ? glob.replace(/^\.?\//, "") : `**/${glob}`))
    .map((glob) => literalPrefix + glob.replace(/\/$/, "/**"));
  return { tier: "conditional", reason: `for files that match ${globs.join(", ")}`, patterns };
}

export function whenInside(scan: Scan, folder: string): Trigger {
  const reason = folder === scan.root ? "for any file in the project" : `for files in ${scan.display(folder)}/`;
  return { ...whenMatching(scan, folder, ["**"]), reason };
}

/** For an agent that lets a relative glob start in any folder. */
export function atAnyDepth(glob: string): string {
  return /^(?:[/!]|\*\*(?:\/|$))/.test(glob) ? glob : `**/${glob.replace(/^\.\//, "")}`;
}

/** A whole file, trimmed, between the agent's own text. */
export function fileEntry(kind: EntryKind, document: Document, trigger: Trigger, before = "", after = "\n\n"): Entry {
  const parts = [before, excerpt(document, trimmed(document)), after];
  return { kind, path: document.path, document, ...trigger, parts };
}

/** A rule whose frontmatter says when it is sent and is itself left out. */
export function ruleEntry({ document, frontmatter }: Described, trigger: Trigger, before = ""): Entry {
  const body = trimmed(document, { start: frontmatter.end, end: document.text.length });
  const reason = "Frontmatter says when the rule applies. It is not sent.";
  return {
    kind: "rule",
    path: document.path,
    document,
    ...trigger,
    parts: body.start < body.end ? [before, excerpt(document, body), "\n\n"] : [],
    unsent: frontmatter.end > 0 ? [{ start: 0, end: frontmatter.end, reason }] : [],
  };
}

/** Listed by name and description, for an agent whose index has no known layout. */
export function plainlyListed(kind: EntryKind, item: Described, reason: string): Entry {
  return listedEntry(kind, item, `- ${titleOf(item)}: ${item.description ?? ""}\n`, reason);
}

export function titleOf({ name, slug }: Described): string {
  return name ?? slug;
}

/** A reason for a skill or a subagent: "a skill in .cursor/skills". */
export function foundIn(scan: Scan, kind: "skill" | "subagent", { document }: Described): string {
  const folder = parentOf(document.path);
  return `a ${kind} in ${scan.display(kind === "skill" ? parentOf(folder) : folder)}`;
}

/** Each name in each folder, without repeats: the start folder may be the home folder. */
export function pathsIn(folders: readonly string[], ...names: readonly string[]): string[] {
  return [...new Set(folders.flatMap((folder) => names.map((name) => childOf(folder, name))))];
}

/** Those of the files that exist and are not blank. */
export async function readFilled(scan: Scan, paths: readonly string[]): Promise<Document[]> {
  const documents: Document[] = [];
  for (const path of paths) {
    const document = await scan.read(path);
    if (document?.text.trim()) documents.push(document);
  }
  return documents;
}

/** `readDescribed` for several folders, in order. */
export async function readFolders(
  scan: Scan,
  folders: readonly string[],
  name: RegExp,
  depth?: number,
): Promise<Described[]> {
  const found: Described[] = [];
  for (const folder of folders) found.push(...(await readDescribed(scan, folder, name, depth)));
  return found;
}

/** The files or folders of this name in the start folder's subfolders. */
export async function nestedPaths(scan: Scan, name: string, effort?: "quick" | "complete"): Promise<string[]> {
  const paths = await scan.at.search(name, effort);
  return paths.filter((path) => isWithin(scan.cwd, path) && parentOf(path) !== scan.cwd);
}

/** Always sent from the start folder, and from a subfolder when the work is in that folder. */
export async function instructionsByFolder(scan: Scan, name: string): Promise<Entry[]> {
  const documents = await readFilled(scan, [childOf(scan.cwd, name), ...(await nestedPaths(scan, name))]);
  return documents.map((document) => {
    const folder = parentOf(document.path);
    const trigger = folder === scan.cwd ? always("in the start folder") : whenInside(scan, folder);
    return fileEntry("instructions", document, trigger);
  });
}

/** Commands, prompts and workflows. */
export async function commandsIn(scan: Scan, folders: readonly string[], name = /\.md$/): Promise<Entry[]> {
  const commands = await readFolders(scan, folders, name, 1);
  return commands.map((command) => manualEntry("command", command, `when you type /${command.slug}`));
}

/** A finding on a field of the frontmatter, or on line 1 when there is no such field. */
export function noteOn(scan: Scan, item: Described, field: string, code: Note["code"], message: string): void {
  const line = lineAt(item.document, item.frontmatter.spans.get(field)?.start ?? 0);
  scan.note({ code, path: item.document.path, line, message });
}

/** The skills that have a description. Each of the others is noted. */
export function withDescriptions(scan: Scan, agentName: string, skills: readonly Described[]): Described[] {
  return withoutFlawed(scan, agentName, skills, (skill) => missingField(skill, "description"));
}

export function isUserOnly({ frontmatter }: Described): boolean {
  return frontmatter.fields["disable-model-invocation"] === true;
}

export function userOnlyEntry(kind: EntryKind, item: Described): Entry {
  return manualEntry(kind, item, "disable-model-invocation keeps it off the list");
}

/** In alphabetical order, whatever the letter case. */
export function alphabetical<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const named = items.map((item) => ({ item, name: keyOf(item).toLowerCase() }));
  return named.sort(byName).map(({ item }) => item);
}
