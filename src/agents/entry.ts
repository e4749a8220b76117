import type { Section } from "../window/fit";
import type { Matching, Scoped } from "../files/matching";
import { oncePerObject } from "../base/memo";
import { wholeOf, type Document, type Span } from "../base/text/document";

/**
 * `always` is sent whole on every request. `listed` sends only an index line. `conditional` is sent when a path
 * matches, and `manual` when the user asks. The first two are counted.
 */
export type Tier = "always" | "listed" | "conditional" | "manual";

export type EntryKind =
  | "instructions"
  | "import"
  | "rule"
  | "skill"
  | "command"
  | "subagent"
  | "output-style"
  | "memory"
  | "hook"
  | "mcp"
  | "environment"
  | "file";

/** Text from the entry's document. `text` is what is sent for that span, which the agent may have rewritten. */
export interface Excerpt extends Span {
  readonly text: string;
}

/** A string is the agent's own wrapper. An entry is an import that the agent pastes in at that place. */
export type Part = string | Excerpt | Entry;

/** Text that the agent leaves out by design, such as a comment or a skill's body. */
export interface Unsent extends Span {
  /** A sentence for a hover. */
  readonly reason: string;
}

/** Text that was meant to be sent and that a cap cut off. Each gives a finding and counts toward `lostTokens`. */
export interface Loss extends Unsent {
  /** Default: "truncated". */
  readonly code?: "truncated" | "skill-dropped";
  /** What is lost, where that is not just the span's text. */
  readonly text?: string;
}

/** What a subagent starts with. */
export interface Launch {
  readonly prompt: string;
  /** The kinds of always-loaded context that it is sent too. */
  readonly inherits: readonly EntryKind[];
  /** The names of the skills that it is sent whole. */
  readonly preloads?: readonly string[];
}

/** Text that an agent puts around several entries. They share the one object. */
export interface Group {
  readonly opening: string;
  readonly closing: string;
  readonly separator: string;
}

/** One thing that an agent loads. */
export interface Entry {
  readonly kind: EntryKind;
  readonly tier: Tier;
  /** The file it comes from, or the file that configures it. */
  readonly path: string;
  /** What the spans of its excerpts, unsent text and losses refer to. */
  readonly document?: Document;
  /** Of a skill, a subagent, a hook or a server. */
  readonly name?: string;
  /** The plugin or extension that brings it, as the agent's settings name it: "review@acme". */
  readonly plugin?: string;
  /** Why it loads, as a phrase: "imported by CLAUDE.md:12". */
  readonly reason: string;
  /** What is sent, or for the tiers that are not counted what would be. Null when that cannot be known from disk. */
  readonly parts: readonly Part[] | null;
  readonly unsent?: readonly Unsent[];
  readonly lost?: readonly Loss[];
  /** The reference that brings it in. */
  readonly importedAt?: Span & { readonly document: Document };
  /** The item of a list in the agent's settings that names this one file. */
  readonly listedIn?: { readonly document: Document; readonly key: string; readonly value: string };
  /** For a conditional entry: globs, relative to the root, of the files that trigger it. */
  readonly patterns?: readonly string[];
  readonly matching?: Matching;
  /** Where the agent's matcher is known: the globs as they are written, and what it would make of any others. */
  readonly written?: { readonly globs: readonly string[]; readonly read: (globs: readonly string[]) => Scoped };
  /** What the config says that it is worth when context is fitted to a budget. */
  readonly priority?: Section;
  /** For an MCP server that has a snapshot. A tool is weighed only when somebody asks. */
  readonly tools?: readonly { readonly name: string; readonly weigh: (count: (text: string) => number) => number }[];
  /** What a hook runs. */
  readonly commands?: readonly string[];
  /** For a subagent. */
  readonly launch?: Launch;
  /** It stands in place of the agent's own prompt, so no subagent inherits it. */
  readonly isMainPrompt?: boolean;
  /** The groups that it is `wrapped` in, innermost first. Each has added one part at either end. */
  readonly groups?: readonly Group[];
}

export function isCounted({ tier }: { readonly tier: Tier }): boolean {
  return tier === "always" || tier === "listed";
}

export function isEntry(part: Part): part is Entry {
  return typeof part === "object" && "tier" in part;
}

export function excerpt(document: Document, { start, end }: Span = wholeOf(document)): Excerpt {
  return { start, end, text: document.text.slice(start, end) };
}

/** What is sent for an entry, with the imports that are pasted into it. */
export function textOf({ parts }: Entry): string {
  return (parts ?? []).map(textOfPart).join("");
}

export function textOfPart(part: Part): string {
  return typeof part === "string" ? part : isEntry(part) ? textOf(part) : part.text;
}

/** The text of the counted entries, in the order that it is sent. */
export function sentText(entries: readonly Entry[]): string {
  return joinedTexts(entries.filter(isCounted).map(textOf));
}

/** Each starts on a line of its own. */
export function joinedTexts(texts: readonly string[]): string {
  return texts.map((text) => (text === "" || text.endsWith("\n") ? text : `${text}\n`)).join("");
}

/**
 * Adds text that an agent puts around a whole group. The first counted entry carries the opening and the last the
 * closing, so that a group with nothing in it costs nothing.
 */
export function wrapped(entries: readonly Entry[], opening: string, closing = "", separator = ""): Entry[] {
  return wrapperOf({ opening, closing, separator })(entries);
}

/** The same, for a long group. An entry in the middle comes out as the very same object each time. */
export function wrapperOf(group: Group): (entries: readonly Entry[]) => Entry[] {
  const isSent = (entry: Entry): boolean => isCounted(entry) && Boolean(entry.parts?.length);
  // Not a spread, which in V8 gives each copy a hidden class of its own, and so slows all that reads them.
  const between = (before: string, entry: Entry, after: string): Entry =>
    isSent(entry)
      ? Object.assign({}, entry, {
          parts: [before, ...(entry.parts ?? []), after],
          groups: [...(entry.groups ?? []), group],
        })
      : entry;
  const inMiddle = oncePerObject((entry: Entry) => between("", entry, group.separator));
  return (entries) => {
    const [first, last] = [entries.findIndex(isSent), entries.findLastIndex(isSent)];
    return entries.map((entry, at) =>
      at === first || at === last
        ? between(at === first ? group.opening : "", entry, at === last ? group.closing : group.separator)
        : inMiddle(entry),
    );
  };
}
