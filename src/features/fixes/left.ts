// What still fills a total that a plan could not bring to its target, and why no step takes it.
import { isCounted } from "../../agents/entry";
import type { Measurement } from "../../audit/measurement";
import type { Row } from "../../audit/rows";
import { messageOf } from "../../base/errors";
import { sum } from "../../base/lists";
import { childOf, isInRoot } from "../../files/paths";
import { onDisk } from "../../audit/loaded";
import { isNamedInSettings, type Context } from "./context";
import { freeName, referenceFolderOf, writablePath } from "./new-file";
import { protectedSpansOf, whyNotEditable } from "../markdown/protected";
import { isMarkdown } from "../markdown/headings";
import { isForAgents } from "./planner/sections";
import type { FixRemainder } from "./fix-plan";

const PROTECTED = {
  generated: "generated blocks, which stay whole and in place",
  kept: 'sections that are marked "token-budget: keep"',
};

/** The parts sum to the total. `lastReason` is for the text that steps could take. */
export function remaindersOf(
  context: Context,
  measurement: Measurement,
  isPersonal: boolean,
  lastReason: string,
): FixRemainder[] {
  const { project, personal, counter, report } = measurement;
  const shared = new Set(project.rows.map(({ id }) => id));
  const rows = ((isPersonal && personal) || project).rows.filter(({ entry, tokens }) => isCounted(entry) && tokens);
  const parts = rows.flatMap((row) => {
    const { path, entry } = row;
    let tokens = row.tokens ?? 0;
    const reason = shared.has(row.id)
      ? whyRowStays(context, row)
      : "what only this machine adds, which is never moved into the project";
    const { document } = entry;
    if (reason || !document) return { path, tokens, reason: reason ?? lastReason };
    const guarded = protectedSpansOf(document).map(({ start, end, why }) => {
      const own = Math.min(tokens, counter.count(document.text.slice(start, end)));
      tokens -= own;
      return { path, tokens: own, reason: PROTECTED[why] };
    });
    return [...guarded, { path, tokens, reason: lastReason }];
  });
  const heaviest = parts.filter(({ tokens }) => tokens > 0).sort((a, b) => b.tokens - a.tokens);
  return [...new Set(heaviest.map(({ reason }) => reason))]
    .map((reason) => {
      const own = heaviest.filter((part) => part.reason === reason);
      return {
        agent: report.agent,
        cwd: report.cwd,
        tokens: sum(own.map(({ tokens }) => tokens)),
        reason,
        paths: [...new Set(own.map(({ path }) => path))],
      };
    })
    .sort((a, b) => b.tokens - a.tokens);
}

function whyRowStays(context: Context, row: Row): string | undefined {
  const { kind, tier, document } = row.entry;
  if (kind === "mcp") return "the tools of MCP servers, which can only be turned off";
  if (tier === "listed")
    return "the lists of skills, rules and subagents, which only shorter descriptions or fewer of them reduce";
  if (!document) return "what the agent writes itself";
  if (!isInRoot(row.target ?? row.path)) return "files outside the project";
  const why = isMarkdown(document) ? whyNotEditable(document) : "is not Markdown";
  if (why) return `text in a file that ${why}`;

  const source = context.sourceAt(onDisk(context.audit.workspace, row, document));
  if (source && isNamedInSettings(row) && !row.entry.listedIn && !isForAgents(context, source))
    return `pages that are ${row.entry.reason}, by an entry that has to be narrowed by hand`;
  const folder = source ? referenceFolderOf(context, source) : context.root;
  try {
    writablePath(context, childOf(folder, `${freeName(context, folder, "text", ".md")}.md`));
    return undefined;
  } catch (error) {
    return `text that cannot move to ${context.nameOf(folder)}. ${messageOf(error)}`;
  }
}
