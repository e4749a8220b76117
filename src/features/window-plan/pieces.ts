// Takes entries apart into what may be cut and the wrappers around it, and puts them together again.
import { isEntry, textOfPart, type Entry, type Group, type Part } from "../../agents/entry";
import type { FittedItem, FitItem } from "../../window/fit";
import { lineAt } from "../../base/text/document";

export interface Piece {
  readonly entry: Entry;
  /** The entry's own wrapper, which stays for as long as any of `text` does. */
  readonly head: string;
  readonly text: string;
  readonly tail: string;
  /** The parts that make `text`. Empty where half is of no use, as with an index line or a tool's schema. */
  readonly body: readonly Part[];
}

export function pieceOf(entry: Entry): Piece {
  const { parts: all, groups = [], tier } = entry;
  const parts = (all ?? []).slice(groups.length, (all?.length ?? 0) - groups.length);
  const joined = (some: readonly Part[]): string => some.map(textOfPart).join("");
  const isContent = (part: Part): boolean => typeof part !== "string";
  const [start, end] = [parts.findIndex(isContent), parts.findLastIndex(isContent) + 1];
  const body = tier === "always" && start !== -1 ? parts.slice(start, end) : [];
  const text = joined(body);
  if (text === "") return { entry, head: "", text: joined(parts), tail: "", body: [] };
  return { entry, head: joined(parts.slice(0, start)), text, tail: joined(parts.slice(end)), body };
}

/** What is sent for each piece. A group's opening and closing move to its first and last piece that stays. */
export function textsOf(fitted: readonly FittedItem<Piece & FitItem>[]): string[] {
  const own = fitted.map(({ item, kept }) => ownText(item, kept));
  const ends = new Map<Group, { first: number; last: number }>();
  for (const [at, { item }] of fitted.entries()) {
    if (own[at] === undefined) continue;
    for (const group of item.entry.groups ?? []) ends.set(group, { first: ends.get(group)?.first ?? at, last: at });
  }
  return own.map((text, at) => {
    if (text === undefined) return "";
    return (fitted[at]?.item.entry.groups ?? []).reduce((inner, group) => {
      const { first, last } = ends.get(group) ?? {};
      return (at === first ? group.opening : "") + inner + (at === last ? group.closing : group.separator);
    }, text);
  });
}

/** Undefined when nothing of it stays. */
function ownText({ head, text, tail, body }: Piece, kept: string): string | undefined {
  if (kept === text) return head + text + tail;
  if (body.length === 0 || kept.trim() === "") return undefined;
  // A wrapper that came after a line end must not land on the last line that stays.
  return head + kept + (text.endsWith("\n") ? "\n" : "") + tail;
}

/** The line of the entry's file that has the first text after `kept`, or the import that brings that text in. */
export function cutLineOf({ entry: { document }, text, body }: Piece, kept: string): number | undefined {
  let offset = text.length - text.slice(kept.length).trimStart().length;
  for (const part of body) {
    const { length } = textOfPart(part);
    if (document && typeof part !== "string" && offset < length) {
      if (isEntry(part)) return part.importedAt && lineAt(document, part.importedAt.start);
      return lineAt(document, part.start) + part.text.slice(0, offset).split("\n").length - 1;
    }
    offset = Math.max(0, offset - length);
  }
  return undefined;
}
