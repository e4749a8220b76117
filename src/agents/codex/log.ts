// Codex keeps a "rollout" for each thread, in a folder for the day that it started.
import { sum } from "../../base/lists";
import { asFields, fieldAt } from "../../base/text/fields";
import { isFields, type Fields } from "../../base/text/frontmatter";
import { childOf } from "../../files/paths";
import { folderFrom, JSON_LINES, type LineFormat, type LogSearch } from "../logs/format";
import type { Log } from "../logs/log";
import type { Billed, Thread } from "../logs/thread";
import { HOOKS, untracedPlugin } from "../logs/untraced";
import { asName, asRecords, asTime, asTokens, charactersIn, cwdInHead, textIn } from "../logs/values";
import type { Scan } from "../scan";
import { valueIn } from "../shared/layers";
import { readConfig } from "./config";
import { readCall, readMessage } from "./log-context";
import { ForkedHistory } from "./log-fork";
import { enabledPlugins } from "./plugins";

const APPS = { keys: ["apps"], paths: [".app.json"], why: "it has apps, whose use the log does not tie to it" };
const TIERS = new Map<unknown, Billed["tier"]>([
  ["priority", "fast"],
  ["fast", "fast"],
  ["flex", "flex"],
]);

/** As Codex itself estimates what has yet to be sent. */
const CHARACTERS_PER_TOKEN = 4;

/** The oldest rollouts have these bare, with no payload and no usage. */
const BARE_ROWS = /^(?:reasoning|function_call|function_call_output|local_shell_call|message)$/;

export const codexLog: LineFormat = {
  agent: "codex",
  label: "Codex",
  folders: (search) => [childOf(folderFrom(search, "CODEX_HOME", "~/.codex"), "sessions")],
  find: (folder, search) =>
    [folder, folder.replace(/sessions$/, "archived_$&")].flatMap((top) => rolloutsIn(top, search)),
  cwdOf: (log, search) => cwdInHead(search.head(log)),
  recognizes: (row) => (typeof row.type === "string" && isFields(row.payload)) || isOldest(row),
  untraced: (scan) =>
    enabledPlugins(scan, readConfig(scan)).flatMap((plugin) => untracedPlugin(scan, plugin, [HOOKS, APPS])),
  askedTier,
  rowReader(log) {
    const reader = new Rollout(log);
    return (row) => reader.read(row);
  },
};

/** Older versions do not log the tier. */
function askedTier(scan: Scan): Billed["tier"] {
  const { layers } = readConfig(scan);
  const profile = asName(valueIn(layers, "profile")) ?? "";
  const asked = (...keys: string[]): unknown =>
    valueIn(layers, "profiles", profile, ...keys) ?? valueIn(layers, ...keys);
  const tier = TIERS.get(asked("service_tier"));
  return tier === "fast" && asked("features", "fast_mode") === false ? undefined : tier;
}

/** Every day's folder is looked into, since a session that is resumed stays in that of its first day. */
function rolloutsIn(folder: string, search: LogSearch, depth = 3): string[] {
  return search.list(folder).flatMap((name) => {
    if (JSON_LINES.test(name)) return childOf(folder, name);
    return depth > 0 && /^\d+$/.test(name) ? rolloutsIn(childOf(folder, name), search, depth - 1) : [];
  });
}

function isOldest(row: Fields): boolean {
  return "record_type" in row || ("instructions" in row && "id" in row);
}

class Rollout {
  private current?: Thread;
  /** A fork starts with a copy of its source's rows, `session_meta` included, under new dates. */
  private source?: string;
  /** The first thread of the line of forks. With the running total, it tells one request from another. */
  private origin = "";
  private total = "";
  /** The figures of a `token_usage_record` that its `token_count` has yet to repeat. */
  private recorded?: string;
  private readonly toolOfCall = new Map<unknown, string>();
  /** A request's count comes after the results of the tools that it called, which only the next request holds. */
  private results: [tool: string, characters: number][] = [];
  /** The client's prompt, kept for the first request unless that holds more than the log shows as text. */
  private prompt = "";
  private tier: Billed["tier"];
  private history?: ForkedHistory;
  /** For each turn, how many requests came before it. */
  private turns: number[] = [];

  constructor(private readonly log: Log) {}

  read(row: Fields): boolean {
    const payload = asFields(row.payload);
    if (row.type === "session_meta") this.readMeta(payload);
    const thread = (this.current ??= this.log.thread(asName(row.id) ?? this.log.name)).at(asTime(row.timestamp));
    this.history?.pass(row, payload);
    switch (row.type) {
      case "session_meta":
      case "world_state":
      case "inter_agent_communication":
      case "inter_agent_communication_metadata":
        break;
      case "turn_context":
        thread.model = asName(payload.model) ?? thread.model;
        if ("service_tier" in payload) this.tier = TIERS.get(payload.service_tier) ?? "standard";
        break;
      case "compacted":
        thread.compaction(`${this.origin} ${this.total}`, this.fillInMidTurn(thread));
        this.results = [];
        for (const kept of asRecords(payload.replacement_history)) readMessage(thread, kept);
        break;
      case "token_usage_record":
        this.recorded = signatureOf(payload.usage);
        this.request(
          thread,
          asName(payload.response_id) ?? `${this.origin} ${signatureOf(payload.thread_token_usage)}`,
          payload.usage,
          asName(payload.model),
        );
        break;
      case "event_msg":
        this.readEvent(thread, payload);
        break;
      case "response_item":
        this.readItem(thread, payload);
        break;
      default:
        return isOldest(row) || BARE_ROWS.test(textIn(row.type));
    }
    return true;
  }

  /** No one can ask for a compaction between a tool's result and the reply to it, so one that comes there is automatic. */
  private fillInMidTurn({ requests }: Thread): number | undefined {
    const last = requests.slice(this.turns.at(-1) ?? Infinity).at(-1);
    if (!last || this.results.length === 0) return undefined;
    const results = sum(this.results.map(([, characters]) => characters)) / CHARACTERS_PER_TOKEN;
    return (last.input ?? 0) + last.output + Math.ceil(results);
  }

  private readMeta(meta: Fields): void {
    const id = asName(meta.id) ?? this.log.name;
    const isCopied = id === this.source;
    if (id === this.current?.id) return;
    this.source = asName(meta.forked_from_id);
    this.origin = this.source ?? id;
    this.prompt = this.source === undefined ? textIn(meta.base_instructions) : "";
    if (isCopied) return;
    const spawn = asFields(fieldAt(meta.source, "subagent", "thread_spawn"));
    this.current = this.log.thread(id, asName(meta.parent_thread_id) ?? asName(spawn.parent_thread_id));
    this.current.cwd ??= asName(meta.cwd);
    this.current.at(asTime(meta.timestamp)).use("subagent", asName(meta.agent_role) ?? asName(spawn.agent_role));
    this.current.branch = asName(fieldAt(meta.git, "branch"));
    this.history = this.source === undefined ? undefined : new ForkedHistory(this.current, this.source);
    [this.total, this.turns] = ["", []];
  }

  private readEvent(thread: Thread, event: Fields): void {
    const info = asFields(event.info);
    thread.window = asTokens(event.model_context_window ?? info.model_context_window) || thread.window;
    if (isFields(event.thread_settings)) this.tier = TIERS.get(event.thread_settings.service_tier) ?? "standard";
    if (event.type === "task_started") this.turns.push(thread.requests.length);
    if (event.type === "thread_rolled_back") thread.rewind(this.turns.splice(-(asTokens(event.num_turns) || 1))[0]);
    if (event.type === "mcp_tool_call_end") thread.use("mcp", asName(fieldAt(event.invocation, "server")));
    if (fieldAt(event.item, "type") === "McpToolCall") thread.use("mcp", asName(fieldAt(event.item, "server")));
    if (event.type !== "token_count" || !isFields(info.last_token_usage)) return;

    const last = signatureOf(info.last_token_usage);
    const total = signatureOf(info.total_token_usage ?? info.last_token_usage);
    if (total === this.total) return;
    this.total = total;
    if (last === this.recorded) this.recorded = undefined;
    else this.request(thread, `${this.origin} ${total}`, info.last_token_usage);
  }

  private readItem(thread: Thread, item: Fields): void {
    const type = textIn(item.type);
    if (type.endsWith("_output")) {
      this.results.push([this.toolOfCall.get(item.call_id) ?? "unknown", charactersIn(item.output)]);
      this.toolOfCall.delete(item.call_id);
      return;
    }
    for (const [tool, characters] of this.results.splice(0)) thread.toolResult(tool, characters);
    if (this.prompt && asRecords(item.content).some((block) => block.type === "input_image")) this.prompt = "";
    if (type === "message") readMessage(thread, item);
    else if (type.endsWith("_call")) this.toolOfCall.set(item.call_id, readCall(thread, item));
    else if (type === "additional_tools") {
      // The versions that log their tools also log their prompt as a message.
      this.prompt = "";
      if (thread.requests.length === 0) thread.startHolds = "all";
      thread.add("client", "", JSON.stringify(item.tools ?? []));
    }
  }

  private request(thread: Thread, id: string, figures: unknown, model = thread.model): void {
    if (this.prompt && thread.requests.length === 0) {
      thread.add("client", "", this.prompt);
      thread.startHolds = "all but tools";
    }
    this.prompt = "";
    const usage = asFields(figures);
    thread.request({
      id,
      model,
      input: asTokens(usage.input_tokens),
      cacheRead: asTokens(usage.cached_input_tokens),
      cacheWrite: asTokens(usage.cache_write_input_tokens),
      output: asTokens(usage.output_tokens),
      thinking: asTokens(usage.reasoning_output_tokens),
      tier: this.tier,
    });
    this.history?.count();
  }
}

function signatureOf(figures: unknown): string {
  const usage = asFields(figures);
  return [usage.input_tokens, usage.cached_input_tokens, usage.output_tokens].map(asTokens).join(" ");
}
