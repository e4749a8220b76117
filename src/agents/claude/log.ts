// Claude Code keeps a file for each session, in a folder that is named after the one it started in.
import { asFields } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { childOf } from "../../files/paths";
import { Blocks } from "../logs/blocks";
import { folderFrom, JSON_LINES, type LineFormat, type LogSearch } from "../logs/format";
import type { Log } from "../logs/log";
import type { Billed, Request, Thread } from "../logs/thread";
import { notePrompt } from "../logs/traces";
import { asItems, asName, asRecords, asTime, asTokens, textIn } from "../logs/values";
import type { Scan } from "../scan";
import { readAttachment, readRequestShape, serverOf } from "./log-context";
import { startedBy, untraced } from "./log-untraced";
import { chosenModel, modelAlias } from "./models";

/** A longer folder name is cut here, and a hash follows. */
const LONGEST_FOLDER_NAME = 200;
const LONG_WINDOW = "[1m]";
const SUBAGENT_FOLDER_DEPTH = 3;

const BOOKKEEPING =
  /^(?:system|summary|progress|mode|tag|atis-latch|call-started|pr-link|last-prompt|permission-mode|queue-operation|(?:agent|api|file-history)-.*|.*-(?:title|state|snapshot))$/;

const IGNORED =
  /^\{(?:"parentUuid":(?:null|".{36}"),"isSidechain":\w+,)?"type":"(?:progress|api-request|api-request-blob|file-history-snapshot|ai-title|last-prompt|permission-mode|queue-operation|system","subtype":"(?:turn_duration|stop_hook_summary))"/;

export const claudeLog: LineFormat = {
  agent: "claude",
  label: "Claude",
  folders: (search) => [childOf(folderFrom(search, "CLAUDE_CONFIG_DIR", "~/.claude"), "projects")],

  find(folder, search) {
    // The name is lossy, so it only rules folders out. The rows say whose a session is.
    const dashed = (path: string): string => path.replace(/[^a-z\d]/gi, "-").toLowerCase();
    const starts = search.checkouts.map((path) => `${dashed(path)}-`.replace(/-+$/, "-").slice(0, LONGEST_FOLDER_NAME));
    const isWanted = (name: string): boolean =>
      starts.length === 0 || starts.some((start) => `${dashed(name)}-`.startsWith(start));
    const folders = search.list(folder).filter(isWanted);
    return folders.flatMap((name) => {
      const project = childOf(folder, name);
      return search.list(project).flatMap((file) => (JSON_LINES.test(file) ? childOf(project, file) : []));
    });
  },

  subagentLogs: (log, search) => agentLogsIn(`${log.replace(/\.jsonl$/, "")}/subagents`, search, SUBAGENT_FOLDER_DEPTH),
  pluginOf: (name) => /^(?:plugin:)?([^:]+):/.exec(name)?.[1],
  recognizes: ({ type, sessionId, uuid, message, leafUuid }) =>
    typeof type === "string" && [sessionId, uuid, leafUuid, asFields(message).usage].some(Boolean),
  ignored: IGNORED,
  rowReader,
  untraced,
  startedBy,
  askedModel,
};

function agentLogsIn(folder: string, search: LogSearch, depth: number): string[] {
  return search.list(folder).flatMap((name) => {
    if (/^agent-.*\.(?:jsonl|meta\.json)$/.test(name)) return childOf(folder, name);
    return depth > 1 && !name.includes(".") ? agentLogsIn(childOf(folder, name), search, depth - 1) : [];
  });
}

/** Older versions never log the "[1m]" that was asked for. An alias meant another model then, so only its family is held. */
function askedModel(scan: Scan, logged: string): string {
  const chosen = chosenModel(scan)?.id.toLowerCase() ?? "";
  const asked = [
    chosen.replace("opusplan", "opus"),
    chosen.replace("opusplan", "sonnet"),
    modelAlias(chosen, scan) ?? "",
  ];
  const names = asked.flatMap((id) => (id.endsWith(LONG_WINDOW) ? id.slice(0, -LONG_WINDOW.length) : []));
  return names.some((name) => logged.includes(name) || name.includes(logged)) ? logged + LONG_WINDOW : logged;
}

function rowReader(log: Log): (row: Fields) => boolean {
  const blocks = new Blocks(noteUse, readPrompt);
  const seen = new Set<unknown>();
  /** By a row's id, how many requests there had been when its first child was written. */
  const parents = new Map<unknown, number>();
  let session = log.name;

  function threadOf(row: Fields): Thread {
    const id = asName(row.sessionId) ?? session;
    // In some versions, a session that is resumed gets a new id, and the rows before that keep the old one.
    if (id !== session && typeof row.parentUuid === "string" && row.isSidechain !== true) log.rename(session, id);
    session = id;
    const subagent = row.isSidechain === true && `${session}/${asName(row.agentId) ?? log.name}`;
    const thread = subagent ? log.thread(subagent, session) : log.thread(session);
    thread.cwd ??= asName(row.cwd);
    thread.branch = asName(row.gitBranch) ?? thread.branch;
    return thread.at(asTime(row.timestamp));
  }

  /** For a row that does not say whose it is. A subagent's file has no thread but the subagent's. */
  function ownThread(row: Fields): Thread {
    return log.threads.get(session) ?? [...log.threads.values()].at(-1) ?? threadOf(row);
  }

  function readMessage(row: Fields): void {
    const { type, uuid, parentUuid } = row;
    const isRepeat = uuid !== undefined && seen.size === seen.add(uuid).size;
    if (isRepeat && type !== "assistant") return;
    const thread = threadOf(row);
    if (typeof parentUuid === "string" && !isRepeat) {
      // The rows form a tree. A second child, after a request has been made, starts a new branch.
      const branchesAt = parents.get(parentUuid);
      if (branchesAt === undefined) parents.set(parentUuid, thread.requests.length);
      else if (type !== "assistant" && row.toolUseResult === undefined) thread.rewind(branchesAt);
    }
    if (type === "assistant") readReply(thread, row, isRepeat);
    else if (type === "user") blocks.readUserMessage(thread, asFields(row.message).content);
    else readAttachment(thread, row);
  }

  function readReply(thread: Thread, row: Fields, isRepeat: boolean): void {
    const message = asFields(row.message);
    const id =
      asName(message.id) ?? asName(row.requestId) ?? asName(row.uuid) ?? `${log.path} ${thread.requests.length}`;
    const model = asName(message.model);
    if (model === "<synthetic>") return;
    thread.request(requestOf(id, model, asFields(message.usage), asName(row.advisorModel)));
    // A reply names the model without the "[1m]" that was asked for.
    const asked = asName(row.requestedModel) ?? thread.model;
    const isLong =
      asked !== model && asked?.endsWith(LONG_WINDOW) && model?.startsWith(asked.slice(0, -LONG_WINDOW.length));
    thread.model = isLong ? asked : model;
    thread.isModelAsAsked ||= row.requestedModel !== undefined;
    thread.shellFolder = row.cwd === thread.cwd ? undefined : asName(row.cwd);
    if (!isRepeat) blocks.readReply(thread, id, message.content);
  }

  function readSystemRow(row: Fields): void {
    if (row.subtype === "compact_boundary") {
      const { trigger, preTokens } = asFields(row.compactMetadata);
      threadOf(row).compaction(asName(row.uuid) ?? textIn(row.timestamp), trigger === "auto" ? asTokens(preTokens) : 0);
    } else if (row.subtype === "microcompact_boundary") {
      threadOf(row).clearing(blocks.resultsOf(asFields(row.microcompactMetadata).compactedToolIds));
    } else if (row.subtype === "local_command") readPrompt(threadOf(row), textIn(row.content));
  }

  return (row) => {
    const { type } = row;
    if (type === "assistant" || type === "user" || type === "attachment") readMessage(row);
    else if (type === "system") readSystemRow(row);
    else if (type === "api-request-shape") readRequestShape(ownThread(row), asFields(row.shape));
    else if (type === "agent-setting") threadOf(row).use("subagent", asName(row.agentSetting), "known");
    // It also has the tools that hooks have called.
    else if (type === "tools-used") {
      for (const tool of asItems(row.tools)) ownThread(row).use("mcp", serverOf(textIn(tool)), "known");
    } else if (type === undefined && "agentType" in row) {
      // The file beside a subagent's log names it, whatever started it.
      const parent = /([^/]+)\/subagents\//.exec(log.path)?.[1];
      log.thread(log.path, parent ?? "").use("subagent", asName(row.agentType), "known");
    } else return typeof type === "string" && BOOKKEEPING.test(type);
    return true;
  };
}

/** The usage of a reply that asked an advisor is the sum of its own passes, and leaves the advisor's out. */
function requestOf(id: string, model: string | undefined, usage: Fields, advisor: string | undefined): Request {
  const tier = usage.speed === "fast" ? "fast" : undefined;
  if (asItems(usage.iterations).length < 2) return billedIn(usage, id, model, tier);
  const iterations = asRecords(usage.iterations);
  const passes = iterations.map((pass) => {
    const isAdvice = pass.type === "advisor_message";
    return billedIn(pass, id, asName(pass.model) ?? (isAdvice ? advisor : model), isAdvice ? undefined : tier);
  });
  const last = iterations.findLastIndex(({ type }) => type !== "advisor_message" && type !== "compaction");
  return { ...(passes[last] ?? billedIn(usage, id, model, tier)), model, passes };
}

function billedIn(usage: Fields, id: string, model: string | undefined, tier: Billed["tier"]): Request {
  const cacheRead = asTokens(usage.cache_read_input_tokens);
  const cacheWrite = asTokens(usage.cache_creation_input_tokens);
  const hourCacheWrite = Math.min(cacheWrite, asTokens(asFields(usage.cache_creation).ephemeral_1h_input_tokens));
  const input = asTokens(usage.input_tokens) + cacheRead + cacheWrite;
  return { id, model, input, cacheRead, cacheWrite, hourCacheWrite, output: asTokens(usage.output_tokens), tier };
}

function noteUse(thread: Thread, tool: string, input: Fields, requestId: string): void {
  if (tool === "Skill" || tool === "SlashCommand") {
    // Older versions name it in `command`, with its arguments.
    thread.use("skill", /[^\s/]\S{0,200}/.exec(textIn(input.skill ?? input.command))?.[0], "exact", requestId);
  } else if (tool === "Agent" || tool === "Task") {
    thread.use("subagent", asName(input.subagent_type) ?? "general-purpose", "exact", requestId);
  } else thread.use("mcp", serverOf(tool), "exact", requestId);
}

function readPrompt(thread: Thread, text: string): void {
  notePrompt(thread, text);
  // A skill's text opens with its folder, and a server's own message with its name.
  const folder = /^Base directory for this skill: (.{1,1000})/.exec(text)?.[1];
  if (folder) thread.use("file", `${folder}/SKILL.md`, "known");
  if (!text.startsWith("<")) return;
  thread.use("mcp", /^<channel source="([^"]{1,200})"/.exec(text)?.[1], "known");
  const command = text.startsWith("<command-") ? /<command-name>\/?([^<\s]{1,200})/.exec(text)?.[1] : undefined;
  if (command === undefined) return;
  const server = serverOf(command);
  thread.use(server ? "mcp" : "skill", server ?? command, "known");
}
