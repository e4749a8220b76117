// Gemini CLI keeps a file for each session. It writes a message again, under the same id, as its tool calls advance.
// Older versions write the session as one JSON document, which reads as a first row that has all its `messages`.
import { asFields, fieldAt } from "../../base/text/fields";
import { isFields, type Fields } from "../../base/text/frontmatter";
import { childOf } from "../../files/paths";
import { folderFrom, JSON_LINES, WHOLE_FILE, type LineFormat, type LogSearch } from "../logs/format";
import type { Log } from "../logs/log";
import type { Request, Thread } from "../logs/thread";
import { noteCall, notePrompt } from "../logs/traces";
import { HOOKS, untracedPlugin, type PluginPart } from "../logs/untraced";
import { asItems, asJson, asName, asRecords, asTime, asTokens, charactersIn, textIn } from "../logs/values";
import { readGeminiSettings } from "./settings";

const CONTEXT_FILE = /^--- Context from: (.{1,1024}) ---\n([^]*?)\n--- End of Context from: \1 ---$/gm;
/** What the client says when it has compacted by itself, now and in older versions. */
const COMPRESSED = /^(?:Context compressed from|IMPORTANT: This conversation (?:approached|exceeded))/;
const EDITS = ["$set", "$patch", "$rewindTo"];
const UNTRACED: readonly PluginPart[] = [
  HOOKS,
  { keys: ["excludeTools"], paths: ["policies"], why: "it limits what tools may do" },
  { keys: [], paths: ["commands"], why: "it has commands, which are logged only as their text" },
];

export const geminiLog: LineFormat = {
  agent: "gemini",
  label: "Gemini",
  folders: (search) => [childOf(folderFrom(search, "GEMINI_CLI_HOME", "~"), ".gemini/tmp")],

  find(folder, search) {
    const projects = search.list(folder).map((name) => childOf(folder, name));
    const own = projects.filter((project) => search.isInProject(rootOf(project, search) ?? ""));
    return own.flatMap((project) => logsIn(childOf(project, "chats"), search, true));
  },

  cwdOf(log, search) {
    const project = /^(.*)\/chats\//.exec(log)?.[1];
    return project && rootOf(project, search);
  },

  recognizes: (row) => "projectHash" in row || row.type === "gemini" || EDITS.some((key) => key in row),
  rowReader,
  untraced: (scan) =>
    readGeminiSettings(scan).extensions.flatMap((extension) =>
      untracedPlugin(scan, { ...extension, id: textIn(extension.manifest.name) }, UNTRACED),
    ),
};

function rootOf(project: string, search: LogSearch): string | undefined {
  const written = search.head(childOf(project, ".project_root")).trim();
  if (written) return written;
  const [, top = "", name] = /^(.*)\/tmp\/([^/]+)$/.exec(project) ?? [];
  const registry = asJson(search.head(childOf(top, "projects.json"), WHOLE_FILE));
  return Object.entries(asFields(registry.projects)).find(([, folder]) => folder === name)?.[0];
}

/** Subagents' logs are in a folder that has the id of their session. */
function logsIn(folder: string, search: LogSearch, hasSubfolders: boolean): string[] {
  return search.list(folder).flatMap((name) => {
    if (JSON_LINES.test(name) || name.endsWith(".json")) return childOf(folder, name);
    return hasSubfolders && !name.includes(".") ? logsIn(childOf(folder, name), search, false) : [];
  });
}

function rowReader(log: Log): (row: Fields) => boolean {
  /** The ids of messages and of finished tool calls, each after its session's. */
  const seen = new Set<string>();
  /** By a message's id, how many requests came before it. */
  const places = new Map<unknown, number>();
  let current: Thread | undefined;
  /** The latest reply's tools have answered, and nothing has ended the turn. No one can ask for a compaction then. */
  let isMidTurn = false;

  function compact(thread: Thread, id: string): void {
    thread.compaction(id);
    if (isMidTurn) thread.wasTooFull(inputOf);
  }

  function isNew(thread: Thread, id: unknown): boolean {
    return seen.size < seen.add(`${thread.id} ${textIn(id)}`).size;
  }

  function readMessage(thread: Thread, message: Fields): void {
    thread.at(asTime(message.timestamp));
    const id = asName(message.id) ?? `${log.path} ${seen.size}`;
    if (!places.has(id)) places.set(id, thread.requests.length);
    const isFirstSeen = isNew(thread, id);
    if (isFirstSeen && message.type === "user") {
      const text = textIn(message.content);
      if (thread.requests.length > 0 && text.includes("</state_snapshot>")) compact(thread, id);
      readPrompt(thread, text);
      isMidTurn &&= /^\s*$|^<session_context>/.test(text);
    } else if (isFirstSeen && message.type !== "gemini") {
      if (thread.isJustCompacted && COMPRESSED.test(textIn(message.content))) thread.wasTooFull(inputOf);
      isMidTurn = false;
    }
    if (message.type !== "gemini") return;

    const { input, cached, output, thoughts } = asFields(message.tokens);
    const model = asName(message.model) ?? thread.model;
    if (!thread.replyTo(id)) thread.model = model;
    const [cacheRead, thinking] = [asTokens(cached), asTokens(thoughts)];
    const reply = asTokens(output) + thinking;
    thread.request({ id, model, input: asTokens(input), cacheRead, cacheWrite: 0, output: reply, thinking });
    const calls = asRecords(message.toolCalls);
    if (thread.requests.at(-1)?.id === id) {
      isMidTurn = calls.length > 0 && calls.every(({ result, status }) => result && status !== "cancelled");
    }
    for (const call of calls) {
      const tool = asName(call.name) ?? "unknown";
      noteUse(thread, tool, call, id);
      noteCall(thread, tool, asFields(call.args), id);
      if (call.result && isNew(thread, call.id)) thread.toolResult(tool, resultLength(call.result));
    }
  }

  /** A history that is put in place of the old one, lacks the latest reply and has new messages, is a summary. */
  function readHistory(thread: Thread, messages: readonly Fields[]): void {
    const last = thread.requests.at(-1);
    const added = messages.find(({ id }) => !seen.has(`${thread.id} ${textIn(id)}`));
    if (last && added && !messages.some(({ id }) => id === last.id)) compact(thread, textIn(added.id));
    for (const message of messages) readMessage(thread, message);
  }

  return (row) => {
    const session = asName(row.sessionId);
    const parent = row.kind === "subagent" ? /([^/]+)\/[^/]+$/.exec(log.path)?.[1] : undefined;
    if (session) current = log.thread(session, parent).at(asTime(row.startTime));
    const thread = (current ??= log.thread(log.name));
    const { messages } = isFields(row.$set) ? row.$set : row;
    if (Array.isArray(messages)) readHistory(thread, asRecords(messages));
    thread.rewind(places.get(row.$rewindTo));
    // What `$rewindTo` and `$patch` take back was billed all the same.
    if (session || EDITS.some((key) => key in row)) return true;
    readMessage(thread, row);
    return /^(?:user|gemini|info|warning|error)$/.test(textIn(row.type));
  };
}

function inputOf({ input }: Request): number {
  return input ?? 0;
}

function readPrompt(thread: Thread, text: string): void {
  if (!text.startsWith("<session_context>")) notePrompt(thread, text);
  else for (const [, path = "", content = ""] of text.matchAll(CONTEXT_FILE)) thread.add("instructions", path, content);
}

function noteUse(thread: Thread, tool: string, { args, displayName }: Fields, requestId: string): void {
  const server = / \((.{1,200}) MCP Server\)$/.exec(asName(displayName) ?? "")?.[1];
  if (tool === "activate_skill") thread.use("skill", asName(fieldAt(args, "name")), "exact", requestId);
  else if (tool === "invoke_agent") thread.use("subagent", asName(fieldAt(args, "agent_name")), "exact", requestId);
  else if (server) thread.use("mcp", server, "exact", requestId);
  else if (tool.startsWith("mcp_")) thread.use("mcp", tool.slice("mcp_".length), "prefix", requestId);
  // Older versions offer each subagent as a tool of its own.
  else thread.use("subagent", tool, "known", requestId);
}

function resultLength(result: unknown): number {
  return charactersIn(asItems(result).map((part) => fieldAt(part, "functionResponse", "response")));
}
