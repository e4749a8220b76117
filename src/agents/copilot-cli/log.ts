// Copilot CLI keeps a folder for each session, with a file of events that a resumed session continues.
import { asFields, fieldAt } from "../../base/text/fields";
import { isFields, type Fields } from "../../base/text/frontmatter";
import { childOf } from "../../files/paths";
import { folderFrom, type LineFormat } from "../logs/format";
import type { Log } from "../logs/log";
import { isSound, type Billed, type Thread } from "../logs/thread";
import { noteCall, notePrompt } from "../logs/traces";
import { HOOKS, LANGUAGE_SERVERS, untracedPlugin } from "../logs/untraced";
import { asJson, asName, asTime, asTokens, cwdInHead, textIn } from "../logs/values";
import { enabledPlugins } from "./plugins";

const EVENTS = /^(?:(?:session|assistant|user|tool|hook|skill|subagent|system|permission)\.|abort$)/;
/** The kinds of request that have a window of their own. */
const SIDE_REQUESTS = /subagent|background|compaction|sampling/;
const SKILL = /<skill>\s*<name>([^<]{1,200})<\/name>[^]*?<\/skill>/g;
const INSTRUCTIONS = /<custom_instruction>[^]*?<\/custom_instruction>/g;

export const copilotCliLog: LineFormat = {
  agent: "copilot-cli",
  label: "Copilot",
  folders: (search) => [childOf(folderFrom(search, "COPILOT_HOME", "~/.copilot"), "session-state")],
  find: (folder, search) =>
    search.list(folder).flatMap((name) => {
      if (name.startsWith(".")) return [];
      return childOf(folder, name.endsWith(".jsonl") ? name : `${name}/events.jsonl`);
    }),
  cwdOf: (log, search) => cwdInHead(search.head(log)),
  recognizes: ({ type, data }) => isFields(data) && EVENTS.test(textIn(type)),
  rowReader,
  untraced: (scan) => enabledPlugins(scan).flatMap((plugin) => untracedPlugin(scan, plugin, [HOOKS, LANGUAGE_SERVERS])),
};

function rowReader(log: Log): (row: Fields) => boolean {
  const toolOfCall = new Map<unknown, string>();
  const seen = new Set<string>();
  let current: Thread | undefined;
  let autoAt = 0;

  function readEvent(session: Thread, thread: Thread, type: string, id: string, data: Fields): void {
    switch (type) {
      case "session.usage_record": {
        const usage = asFields(data.usage);
        const isAside = thread === session && SIDE_REQUESTS.test(textIn(usage.interactionType));
        const owner = isAside ? log.thread(`${session.id}/aside`, session.id).at(session.updated) : thread;
        owner.model = asName(usage.model) ?? owner.model;
        owner.window = asTokens(usage.maxPromptTokens) || owner.window;
        owner.request({ id, model: owner.model, ...figuresIn(usage) });
        return;
      }
      case "assistant.message":
        // Before there were usage records, a reply gave its output alone.
        if (data.outputTokens === undefined || typeof thread.requests.at(-1)?.input === "number") return;
        thread.model = asName(data.model) ?? thread.model;
        thread.request({ id, model: thread.model, ...figuresIn(data), input: null });
        return;
      case "session.shutdown":
        readSums(session, data);
        return;
      case "session.compaction_start":
        autoAt = data.trigger === "threshold" ? asTokens(data.currentTokens) : 0;
        return;
      case "session.compaction_complete":
        if (data.success !== false) thread.compaction(id, autoAt);
        thread.add("conversation", "", textIn(data.summaryContent));
        return;
      case "system.message":
        readSystemPrompt(thread, textIn(data.content));
        return;
      case "user.message":
        notePrompt(thread, textIn(data.transformedContent ?? data.content));
        thread.use("skill", /^\/(\S{1,200})/.exec(textIn(data.content))?.[1], "known");
        return;
      case "hook.end":
        readHook(thread, data);
        return;
      case "skill.invoked":
        thread.use("skill", asName(data.name));
        thread.add("conversation", "", textIn(data.content));
        return;
      case "subagent.selected":
      case "subagent.started":
        session.use("subagent", asName(data.agentName));
        return;
      case "tool.execution_start": {
        const [tool = "unknown", server] = [asName(data.toolName), asName(data.mcpServerName)];
        toolOfCall.set(data.toolCallId, tool);
        thread.use("mcp", server ?? tool, server ? "exact" : "prefix");
        noteCall(thread, tool, asJson(data.arguments));
        return;
      }
      case "tool.execution_complete":
        thread.toolResult(toolOfCall.get(data.toolCallId) ?? "unknown", textIn(data.result).length);
        toolOfCall.delete(data.toolCallId);
    }
  }

  return (row) => {
    const [type, data, time] = [textIn(row.type), asFields(row.data), asTime(row.timestamp)];
    if (type === "session.start") current = log.thread(asName(data.sessionId) ?? log.name);
    const session = (current ??= log.thread(log.name)).at(time);
    session.cwd ??= asName(fieldAt(data.context, "cwd"));
    session.branch = asName(fieldAt(data.context, "branch")) ?? session.branch;
    const id = asName(row.id) ?? `${log.path} ${seen.size}`;
    if (seen.size === seen.add(`${session.id} ${id}`).size) return true;
    const subagent = asName(row.agentId) ?? asName(data.parentToolCallId);
    readEvent(
      session,
      subagent ? log.thread(`${session.id}/${subagent}`, session.id).at(time) : session,
      type,
      id,
      data,
    );
    return EVENTS.test(type);
  };
}

function figuresIn(usage: Fields): Billed {
  return {
    input: asTokens(usage.inputTokens),
    cacheRead: asTokens(usage.cacheReadTokens),
    cacheWrite: asTokens(usage.cacheWriteTokens),
    output: asTokens(usage.outputTokens),
  };
}

/** The sums run on through a resume, and include the subagents. */
function readSums(session: Thread, { modelMetrics }: Fields): void {
  if (session.requests.every(({ input }) => input !== null)) return;
  const sums = Object.entries(asFields(modelMetrics)).map(([model, metrics]) => ({
    model: asName(model),
    at: session.updated,
    count: asTokens(fieldAt(metrics, "requests", "count")) || 1,
    ...figuresIn(asFields(fieldAt(metrics, "usage"))),
  }));
  if (sums.length > 0 && sums.every(isSound)) session.sums = sums;
}

/** The prompt is logged again at each turn, and the tools never. */
function readSystemPrompt(thread: Thread, text: string): void {
  if (thread.requests.length > 0) return;
  const [, skills] = /<available_skills>([^]*?)<\/available_skills>/.exec(text) ?? [];
  if (skills !== undefined) thread.listed.add("skill");
  for (const [lines, name = ""] of skills?.matchAll(SKILL) ?? []) thread.add("skill", name, lines);
  for (const [block] of text.matchAll(INSTRUCTIONS)) thread.add("instructions", "", block);
}

function readHook(thread: Thread, { hookType, output }: Fields): void {
  const text = textIn(fieldAt(output, "additionalContext"));
  if (text !== "") thread.add("hook", asName(hookType) ?? "hook", text);
}
