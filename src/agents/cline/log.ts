// Cline keeps a folder for each session. Its messages are one document, which is written anew as they come:
// https://github.com/cline/cline/blob/main/sdk/packages/core/docs/messages-contract-v1.md
import { asFields, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { childOf, nameOf, parentOf } from "../../files/paths";
import { Blocks } from "../logs/blocks";
import { folderFrom, WHOLE_FILE, type DocumentFormat, type LogSearch } from "../logs/format";
import type { Log } from "../logs/log";
import type { Thread } from "../logs/thread";
import { notePrompt } from "../logs/traces";
import { asJson, asName, asRecords, asTime, asTokens, cwdInHead } from "../logs/values";

const MESSAGES = ".messages.json";

export const clineLog: DocumentFormat = {
  agent: "cline",
  label: "Cline",

  folders(search) {
    const data = folderFrom(search, "CLINE_DATA_DIR", childOf(folderFrom(search, "CLINE_DIR", "~/.cline"), "data"));
    return [folderFrom(search, "CLINE_SESSION_DATA_DIR", childOf(data, "sessions"))];
  },

  find: (folder, search) =>
    search.list(folder).flatMap((id) => (id.startsWith(".") ? [] : childOf(folder, `${id}/${id}${MESSAGES}`))),

  subagentLogs(log, search) {
    const folder = parentOf(log);
    if (nameOf(log) !== nameOf(folder) + MESSAGES) return [];
    const others = search.list(folder).filter((name) => name.endsWith(MESSAGES) && name !== nameOf(log));
    return others.map((name) => childOf(folder, name));
  },

  cwdOf,
  recognizes: ({ messages, sessionId, agent }) => Array.isArray(messages) && Boolean(sessionId) && Boolean(agent),
  read: (log, rows) => rows.forEach((row) => readSession(log, row)),
};

/** From the session's manifest, in which a long prompt or title may come first. */
function cwdOf(log: string, search: LogSearch): string | undefined {
  const folder = parentOf(log);
  const manifest = search.head(childOf(folder, `${nameOf(folder)}.json`), WHOLE_FILE);
  return asName(asJson(manifest).cwd) ?? cwdInHead(manifest);
}

function readSession(log: Log, { version, agent, sessionId, messages }: Fields): void {
  if (version !== 1) throw new Error("it has a version of Cline's format that is not known");
  const thread =
    agent === "lead" ? log.thread(asName(sessionId) ?? log.name) : log.thread(log.path, nameOf(parentOf(log.path)));
  const blocks = new Blocks(noteUse, readPrompt);
  asRecords(messages).forEach((message, at) => {
    thread.at(asTime(message.ts));
    if (message.role !== "assistant") {
      blocks.readUserMessage(thread, message.content);
      return;
    }
    const id = `${asName(message.id) ?? `${log.path} ${at}`} ${asTime(message.ts) ?? ""}`;
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = asFields(message.metrics);
    const [sent, cacheRead, cacheWrite] = [
      asTokens(inputTokens),
      asTokens(cacheReadTokens),
      asTokens(cacheWriteTokens),
    ];
    // The input includes the cache, as far as it was seen. One that is smaller than the cache cannot.
    const input = sent < cacheRead + cacheWrite ? sent + cacheRead + cacheWrite : sent;
    thread.model = asName(fieldAt(message.modelInfo, "id")) ?? thread.model;
    thread.request({ id, model: thread.model, input, cacheRead, cacheWrite, output: asTokens(outputTokens) });
    blocks.readReply(thread, id, message.content);
  });
}

function noteUse(thread: Thread, tool: string, input: Fields, requestId: string): void {
  if (tool === "skills") thread.use("skill", asName(input.skill), "exact", requestId);
  else if (tool.includes("__")) thread.use("mcp", tool, "prefix", requestId);
}

/** What the user typed is in a tag. A slash command is replaced by its text, in a tag that names it. */
function readPrompt(thread: Thread, text: string): void {
  thread.use("skill", /<user_command slash="([^"]{1,200})"/.exec(text)?.[1], "known");
  notePrompt(thread, text.replace(/^<user_input[^>]*>/, ""));
}
