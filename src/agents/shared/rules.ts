import { childOf, parentOf } from "../../files/paths";
import { lineAt, trimmed, type Document } from "../../base/text/document";
import { excerpt, type Entry, type EntryKind } from "../entry";
import type { Note, Scan } from "../scan";
import { nestedPaths, readFilled } from "./gather";
import { bodySpan, type Described } from "./listed";
import { always, whenInside, type Trigger } from "./triggers";

/** A whole file, trimmed, between the agent's own text. */
export function fileEntry(kind: EntryKind, document: Document, trigger: Trigger, before = "", after = "\n\n"): Entry {
  const parts = [before, excerpt(document, trimmed(document)), after];
  return { kind, path: document.path, document, ...trigger, parts };
}

/** A rule whose frontmatter says when it is sent and is itself left out. */
export function ruleEntry({ document, frontmatter }: Described, trigger: Trigger, before = ""): Entry {
  const body = bodySpan({ document, frontmatter });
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

/** Always loaded from the start folder, and from a subfolder when the work is in that folder. */
export function instructionsByFolder(scan: Scan, name: string): Entry[] {
  const documents = readFilled(scan, [childOf(scan.cwd, name), ...nestedPaths(scan, name)]);
  return documents.map((document) => {
    const folder = parentOf(document.path);
    const trigger = folder === scan.cwd ? always("in the start folder") : whenInside(scan, folder);
    return fileEntry("instructions", document, trigger);
  });
}

/** A finding on a field of the frontmatter, or on line 1 when there is no such field. */
export function noteOn(
  scan: Scan,
  item: Described,
  field: string,
  code: Note["code"],
  message: string,
  { tokens, repair }: Pick<Note, "tokens" | "repair"> = {},
): void {
  const line = lineAt(item.document, item.frontmatter.spans.get(field)?.start ?? 0);
  scan.note({
    code,
    path: item.document.path,
    line,
    message,
    name: item.name ?? item.slug,
    ...(tokens !== undefined && { tokens }),
    ...(repair && { repair }),
  });
}
