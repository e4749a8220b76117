import { childOf, nameOf } from "../../files/paths";
import { sum } from "../../base/lists";
import { parsedOnce, trimmed, type Document } from "../../base/text/document";
import { grouped } from "../../base/text/numbers";
import { excerpt, textOf, type Entry, type Excerpt } from "../entry";
import type { Scan } from "../scan";
import { characterStart } from "../shared/caps";
import { readFilled } from "../shared/gather";
import { always } from "../shared/triggers";

/** In the order in which they spend the shared cap. */
export const BOOTSTRAP_FILES = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "MEMORY.md"];

const MARKED_WHEN_MISSING = new Set(["AGENTS.md", "SOUL.md", "IDENTITY.md"]);
const USER_CHARACTERS = 4000;
const FEWEST_CHARACTERS = 64;
const DIGEST_LINE_CHARACTERS = 240;

/** In characters. */
export interface Caps {
  readonly file: number;
  readonly total: number;
}

type Sent = Required<Pick<Entry, "parts" | "lost">>;

/** The files of the agent's workspace, then the AGENTS.md of a separate project. */
export function bootstrapFiles(scan: Scan, workspace: string | undefined, caps: Caps): Entry[] {
  const own = workspace === undefined ? [] : BOOTSTRAP_FILES.map((name) => childOf(workspace, name));
  const entries: Entry[] = [];
  let left = caps.total;
  for (const path of new Set([...own, childOf(scan.cwd, "AGENTS.md")])) {
    const name = nameOf(path);
    const [document] = readFilled(scan, [path]);
    const isMarked = own.includes(path) && MARKED_WHEN_MISSING.has(name) && left > 0 && !scan.find(path);
    if (!document && !isMarked) continue;

    const ownCap = name === "USER.md" ? Math.min(caps.file, USER_CHARACTERS) : caps.file;
    const reason =
      left < ownCap
        ? `OpenClaw sends ${grouped(caps.total)} characters of these files in all (bootstrapTotalMaxChars), and truncates the middle of one that does not fit.`
        : `OpenClaw sends ${grouped(ownCap)} characters of ${name}${ownCap === caps.file ? " (bootstrapMaxChars)" : ""}, and truncates the middle.`;
    const room = left < FEWEST_CHARACTERS ? 0 : Math.min(ownCap, left);
    const why = own.includes(path) ? "in the agent's workspace" : "in the project that the agent works in";
    const entry: Entry = {
      kind: name === "MEMORY.md" ? "memory" : "instructions",
      path,
      document,
      ...always(document ? why : "a marker says that it is missing"),
      ...(document ? fitted(document, room, reason) : { parts: [`[No file was found at ${path}]`] }),
    };
    left -= textOf(entry).length;
    entries.push(entry.parts?.length ? { ...entry, parts: [`## ${path}\n\n`, ...entry.parts, "\n\n"] } : entry);
  }
  return entries;
}

/** Three quarters of the room go to the head and one to the tail. AGENTS.md gives part of it to a digest. */
function fitted(document: Document, room: number, reason: string): Sent {
  const { text } = document;
  const { end } = trimmed(document);
  if (end <= room) return { parts: [excerpt(document, { start: 0, end })], lost: [] };

  const name = nameOf(document.path);
  const marker = `\n\n[Stand-in for OpenClaw's marker, which says how much of ${name} is cut here, and to read the file.]\n\n`;
  const free = room - marker.length;
  if (free <= 0) return { parts: [], lost: [{ start: 0, end, reason }] };
  const isDigested = name === "AGENTS.md" && room * 0.95 <= free;
  const [head, tail] = isDigested ? [room * 0.45, room * 0.15] : [free * 0.75, free * 0.25];
  const middle = { start: characterStart(text, Math.floor(head)), end: characterStart(text, end - Math.floor(tail)) };
  const digest = isDigested ? digestOf(document, Math.floor(room * 0.35)) : [];
  const isSaved = ({ start }: Excerpt): boolean => start >= middle.start && start < middle.end;

  let [lost, from] = ["", middle.start];
  for (const line of digest.filter(isSaved)) {
    lost += text.slice(from, line.start);
    from = line.end;
  }
  return {
    parts: [
      excerpt(document, { start: 0, end: middle.start }),
      marker,
      // A line that the head or tail has too is repeated by OpenClaw, not by its author.
      ...digest.map((line) => (isSaved(line) ? line : line.text)),
      excerpt(document, { start: middle.end, end }),
    ],
    lost: [{ ...middle, text: lost + text.slice(from, middle.end), reason }],
  };
}

const BINDING_WORDS =
  /\b(?:must|never|do not|required|scoped|security|secret|credential|before subtree|AGENTS\.md)\b|🔴|禁止|嚴禁|不得|絕不|絕對不|切勿/iu;
const WORKFLOW_WORDS = /\b(?:test|validation|command|commit|push|github|pr|owner)\b|必須|務必|一律|紅線/iu;
const HEADING_OR_ITEM = /^(?:#{1,6}|[-*+]|\d+[.)]) /;

interface RuleLike {
  /** The line, after the line of prose that leads up to it if there is one. */
  readonly lines: readonly Excerpt[];
  readonly isBinding: boolean;
}

const ruleLikeLines = parsedOnce((text): RuleLike[] => {
  const found: RuleLike[] = [];
  let lead: Excerpt[] = [];
  for (const { 0: source, index } of text.matchAll(/^.*\r?\n?/gm)) {
    const words = source.trim().replace(/\s+/g, " ");
    const kept = words.length > DIGEST_LINE_CHARACTERS ? `${words.slice(0, DIGEST_LINE_CHARACTERS - 1)}…` : words;
    const line = { start: index, end: index + Math.min(source.length, DIGEST_LINE_CHARACTERS), text: `${kept}\n` };
    const isBreak = kept === "" || /^(?:```|~~~)/.test(kept);
    const isBinding = BINDING_WORDS.test(kept);
    const isRuleLike = !isBreak && (isBinding || WORKFLOW_WORDS.test(kept) || HEADING_OR_ITEM.test(kept));
    if (isRuleLike) found.push({ lines: [...lead, line], isBinding });
    lead = isBreak || isRuleLike ? [] : [line];
  }
  return found;
});

/** Rule-like lines of the whole file, the head's too. Binding ones get room first. */
function digestOf(document: Document, room: number): Excerpt[] {
  const candidates = ruleLikeLines(document);
  const chosen = new Set<RuleLike>();
  let left = room + "\n".length;
  for (const candidate of candidates.toSorted((a, b) => Number(b.isBinding) - Number(a.isBinding))) {
    const size = sum(candidate.lines.map(({ text }) => text.length));
    if (size > left) continue;
    left -= size;
    chosen.add(candidate);
  }
  return candidates.flatMap((candidate) => (chosen.has(candidate) ? candidate.lines : []));
}
