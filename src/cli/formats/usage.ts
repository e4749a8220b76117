import { printable } from "../../base/text/printable";
import type { UsageResult } from "../../features/usage/result";
import type { Colors } from "../cli";
import { table } from "../table";
import { sectionsOf } from "../wording/usage";
import * as markdown from "./markdown-blocks";
import { joined, section } from "./text";
import { jsonOf } from "./json";

export function usageText(result: UsageResult, { bold, dim }: Colors): string {
  const sections = sectionsOf(result).map(({ title, blocks }) => {
    const laidOut = blocks.map((block) => {
      if (!("rows" in block)) return block.map(printable);
      const rows = block.rows.map((row) => row.map(printable));
      return rows.length > 0 ? table([block.heading.map(dim), ...rows], block.alignment) : [];
    });
    return section(bold(printable(title)), laidOut);
  });
  return joined(sections);
}

export function usageMarkdown(result: UsageResult): string {
  const { escaped } = markdown;
  const sections = sectionsOf(result).flatMap(({ title, blocks }) => [
    `### ${escaped(title)}`,
    ...blocks.flatMap((block) => {
      if (!("rows" in block)) return block.map(escaped);
      return markdown.table(
        block.heading,
        block.alignment,
        block.rows.map((row) => row.map(escaped)),
      );
    }),
  ]);
  return markdown.joined(["## Token Budget: usage", ...sections]);
}

const SESSIONS_A_PIECE = 100;

/** The same text as `jsonOf`. In one piece, thousands of sessions would take several times their size in memory. */
export function* usageJson(result: UsageResult): Iterable<string> {
  const [opening, closing] = ['\n  "sessions": [', "\n  ]"];
  const [before = "", after = ""] = jsonOf({ ...result, sessions: [] }).split(`${opening}]`);
  yield before + opening;
  for (let at = 0; at < result.sessions.length; at += SESSIONS_A_PIECE) {
    const piece = jsonOf({ sessions: result.sessions.slice(at, at + SESSIONS_A_PIECE) });
    yield (at > 0 ? "," : "") + piece.slice(`{${opening}`.length, piece.lastIndexOf(closing));
  }
  yield (result.sessions.length > 0 ? closing : "]") + after;
}
